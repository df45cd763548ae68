#include "vm/ground/group.h"

#include <stdlib.h>

#include "analysis/support/sanitizer.h"
#include "vm/ground/object.h"
#include "vm/ground/stand_in.h"

/* Code that runs cannot fail for lack of metadata, so this much of each range is kept back from new classes. */
#define RESERVE_BYTES (32 * MIB)

enum { SMALLEST_BLOCK_SHIFT = 10, POISON_BYTE = 0xdb };

/* A mortal group's piece of the metadata space. Sizes are powers of two, so that a freed one soon fits again. */
struct metadata_block {
    struct metadata_block *next;
    size_t size_bytes;
    char bytes[];
};

static const UT_icd offset_icd = {.sz = sizeof(uint32_t)};

void groups_create(struct vm *vm)
{
    vm->groups = POOL_NEW(&vm->pool, struct class_groups, 1);
    utarray_init(&vm->groups->spare_refs, &offset_icd);
    utarray_init(&vm->groups->spare_data, &offset_icd);
}

struct class_group *group_create(struct vm *vm, struct loader *loader, bool is_permanent)
{
    is_permanent |= vm->options.no_class_unloading;
    struct class_group **list = is_permanent ? &vm->groups->permanent : &vm->groups->mortal;
    struct class_group *group = memory_zeroed(1, sizeof *group);
    *group = (struct class_group){
        .vm = vm, .state = is_permanent ? GROUP_PERMANENT : GROUP_LIVE, .loader = loader, .next = *list};
    utarray_init(&group->refs, &(UT_icd){.sz = sizeof(struct group_ref)});
    utarray_init(&group->data, &offset_icd);
    utarray_init(&group->needs, &ut_ptr_icd);
    group_charge(group, sizeof *group);
    return *list = group;
}

void group_need(struct class_group *group, struct class_group *needed)
{
    if (needed == group || needed->state == GROUP_PERMANENT)
        return;
    if (group->state == GROUP_PERMANENT) {
        needed->pins++;
        return;
    }
    for (struct class_group **each = NULL; (each = utarray_prev(&group->needs, each)) != NULL;)
        if (*each == needed)
            return;
    utarray_push_back(&group->needs, &needed);
}

void group_charge(struct class_group *group, size_t size_bytes)
{
    group->size_bytes += size_bytes;
    group->vm->groups->loaded.size_bytes += size_bytes;
    group->vm->groups->mortal_bytes += group->state != GROUP_PERMANENT ? size_bytes : 0;
}

static void add_block(struct class_group *group, size_t needed_bytes)
{
    struct class_groups *groups = group->vm->groups;
    unsigned shift = SMALLEST_BLOCK_SHIFT;
    while ((size_t)1 << shift < sizeof(struct metadata_block) + needed_bytes)
        shift++;
    size_t size_bytes = (size_t)1 << shift;
    struct metadata_block *block = groups->spare_blocks[shift];
    if (block != NULL) {
        groups->spare_blocks[shift] = block->next;
        groups->spare_bytes -= size_bytes;
    } else {
        block = vm_new_metadata(group->vm, size_bytes);
    }
    *block = (struct metadata_block){group->blocks, size_bytes};
    group->blocks = block;
    group->top = block->bytes;
    group->limit = (char *)block + size_bytes;
}

void *group_new_metadata(struct class_group *group, size_t size_bytes)
{
    size_bytes = bytes_round_up(size_bytes, OBJECT_ALIGNMENT);
    group_charge(group, size_bytes);
    if (group->state == GROUP_PERMANENT)
        return vm_new_metadata(group->vm, size_bytes);
    if (group->blocks == NULL || size_bytes > (size_t)(group->limit - group->top))
        add_block(group, size_bytes);
    char *start = group->top;
    group->top += size_bytes;
    ASAN_UNPOISON_MEMORY_REGION(start, size_bytes);
    return memset(start, 0, size_bytes);
}

/* 0 if there is none. */
static uint32_t take_spare(UT_array *spares)
{
    const uint32_t *last = utarray_back(spares);
    if (last == NULL)
        return 0;
    utarray_pop_back(spares);
    return *last;
}

uint32_t group_new_static_ref(struct class_group *group)
{
    struct group_ref ref = {.offset = take_spare(&group->vm->groups->spare_refs)};
    if (ref.offset == 0)
        ref.offset = vm_new_static_ref(group->vm);
    if (group->state != GROUP_PERMANENT)
        utarray_push_back(&group->refs, &ref);
    return ref.offset;
}

uint32_t group_new_static_data(struct class_group *group, size_t size_bytes)
{
    struct vm *vm = group->vm;
    if (group->state == GROUP_PERMANENT)
        return vm_new_static_data(vm, size_bytes);
    uint32_t offset = take_spare(&vm->groups->spare_data);
    if (offset == 0)
        offset = vm_new_static_data(vm, sizeof(uint64_t));
    OBJECT_FIELD(uint64_t, vm->statics, offset) = 0;
    utarray_push_back(&group->data, &offset);
    return offset;
}

/* Spares may all be of the wrong size, so they count for only half of the reserve. */
static bool is_low(const char *top, const char *end, uint64_t spare_bytes)
{
    uint64_t unused_bytes = (uint64_t)(end - top);
    return unused_bytes < RESERVE_BYTES / 2 || unused_bytes + spare_bytes < RESERVE_BYTES;
}

bool groups_lack_room(const struct vm *vm)
{
    const struct class_groups *groups = vm->groups;
    return is_low(vm->metadata_top, vm->base + SPACE_GLOBAL_REFS, groups->spare_bytes) ||
           is_low((char *)vm->globals_top, vm->base + SPACE_GLOBAL_DATA,
                  utarray_len(&groups->spare_refs) * sizeof(jref)) ||
           is_low(vm->global_data_top, vm->base + SPACE_HEAP, utarray_len(&groups->spare_data) * sizeof(uint64_t));
}

/* The collection that unloaded the group has cleared its references. */
static void give_back(struct class_groups *groups, struct class_group *group)
{
    for (const struct group_ref *ref = NULL; (ref = utarray_next(&group->refs, ref)) != NULL;)
        utarray_push_back(&groups->spare_refs, &ref->offset);
    for (const uint32_t *offset = NULL; (offset = utarray_next(&group->data, offset)) != NULL;)
        utarray_push_back(&groups->spare_data, offset);
    for (struct metadata_block *block; (block = group->blocks) != NULL;) {
        struct metadata_block **spares = &groups->spare_blocks[__builtin_ctzll(block->size_bytes)];
        group->blocks = block->next;
        block->next = *spares;
        *spares = block;
        groups->spare_bytes += block->size_bytes;
        if (group->vm->options.check && !IS_SANITIZED)
            memset(block->bytes, POISON_BYTE, block->size_bytes - sizeof *block);
        ASAN_POISON_MEMORY_REGION(block->bytes, block->size_bytes - sizeof *block);
    }
}

static void free_first(struct class_group **list)
{
    struct class_group *group = *list;
    *list = group->next;
    utarray_done(&group->refs);
    utarray_done(&group->data);
    utarray_done(&group->needs);
    pool_free(&group->pool);
    free(group);
}

void groups_free_doomed(struct vm *vm)
{
    for (struct class_group **place = &vm->groups->mortal; *place != NULL;) {
        if ((*place)->state == GROUP_DOOMED) {
            give_back(vm->groups, *place);
            free_first(place);
        } else {
            place = &(*place)->next;
        }
    }
}

void groups_destroy(struct vm *vm)
{
    struct class_groups *groups = vm->groups;
    if (groups == NULL)
        return;
    stand_ins_destroy(vm);
    while (groups->mortal != NULL)
        free_first(&groups->mortal);
    while (groups->permanent != NULL)
        free_first(&groups->permanent);
    utarray_done(&groups->spare_refs);
    utarray_done(&groups->spare_data);
    ASAN_UNPOISON_MEMORY_REGION(vm->metadata.start, vm->metadata.committed_bytes);
}
