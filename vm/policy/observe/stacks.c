/* Heap allocation by call stack. The stack of an object that began in a region is not known, and is reported as its
 * site alone, so that the stacks add up to the heap's totals. */
#include "vm/ground/frame.h"
#include "vm/ground/stand_in.h"
#include "vm/policy/observe/observers.h"

enum { MOST_FRAMES = 128 };

struct recorded_frame {
    uint32_t method_id, bci;
};

struct recorded_stack {
    struct site *site;
    struct escapade_amount heap;
    UT_hash_handle hh;
    size_t frame_count;
    struct recorded_frame key[]; /* the site's number with whether this is loading, then the frames */
};

static unsigned hash_of(const struct recorded_frame *key, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = (hash + ((uint64_t)key[i].method_id << 16 ^ key[i].bci)) * UINT64_C(0x9e3779b97f4a7c15);
    return (unsigned)(hash >> 32);
}

void stacks_record(struct thread *thread, struct site *site, size_t size_bytes, bool is_loading)
{
    struct observers *observers = thread->vm->observers;
    struct recorded_frame key[MOST_FRAMES + 1];
    key[0] = (struct recorded_frame){site->number, is_loading};
    size_t count = 1;
    for (struct frame_cursor at = frames_top(thread); at.method != NULL && count <= MOST_FRAMES; frames_next(&at))
        key[count++] = (struct recorded_frame){space_offset_of(method_stand_in(at.method)), frames_bci(&at)};
    size_t key_bytes = count * sizeof *key;
    unsigned hash = hash_of(key, count);
    struct recorded_stack *stack;
    HASH_FIND_BYHASHVALUE(hh, observers->stacks, key, key_bytes, hash, stack);
    if (stack == NULL) {
        stack = pool_zeroed(&thread->vm->pool, 1, sizeof *stack + key_bytes);
        stack->site = site->heir;
        stack->frame_count = count - 1;
        memcpy(stack->key, key, key_bytes);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, observers->stacks, stack->key, key_bytes, hash, stack);
    }
    amount_add(&stack->heap, size_bytes);
}

static struct escapade_stack_stats describe(struct vm *vm, const struct recorded_stack *stack)
{
    struct escapade_stack_frame *frames = POOL_NEW(&vm->pool, struct escapade_stack_frame, stack->frame_count);
    size_t count = 0;
    for (size_t i = 1; i <= stack->frame_count; i++) {
        const struct method *method = (const struct method *)(vm->base + stack->key[i].method_id);
        if (!method_is_hidden(method))
            frames[count++] = (struct escapade_stack_frame){method_location(method, stack->key[i].bci),
                                                            class_in_library(method->class)};
    }
    return (struct escapade_stack_stats){stack->site->index, frames, count, stack->heap, stack->key[0].bci != 0};
}

void stacks_report(struct vm *vm, struct escapade_stats *stats)
{
    size_t most = HASH_COUNT(vm->observers->stacks) + stats->site_count;
    struct escapade_stack_stats *stacks = POOL_NEW(&vm->pool, struct escapade_stack_stats, most);
    struct escapade_amount *recorded = POOL_NEW(&vm->pool, struct escapade_amount, stats->site_count);
    for (const struct recorded_stack *stack = vm->observers->stacks; stack != NULL; stack = stack->hh.next) {
        stacks[stats->stack_count++] = describe(vm, stack);
        recorded[stack->site->index].objects += stack->heap.objects;
        recorded[stack->site->index].bytes += stack->heap.bytes;
    }
    for (size_t i = 0; i < stats->site_count; i++) {
        const struct escapade_site_stats *site = &stats->sites[i];
        struct escapade_amount rest = {site->heap.objects - recorded[i].objects, site->heap.bytes - recorded[i].bytes};
        if (rest.objects == 0)
            continue;
        struct escapade_stack_frame *frame = POOL_NEW(&vm->pool, struct escapade_stack_frame, 1);
        *frame = (struct escapade_stack_frame){site->at, site->in_library};
        stacks[stats->stack_count++] = (struct escapade_stack_stats){i, frame, 1, rest, false};
    }
    stats->stacks = stacks;
}

void stacks_free(struct observers *observers)
{
    HASH_CLEAR(hh, observers->stacks);
}
