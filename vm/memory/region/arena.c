/* An arena's blocks and objects, from its opening to its release. */
#include "vm/memory/region/arena.h"

#include <assert.h>

#include "vm/ground/site.h"

static void drop_record(struct region *region, struct arena *arena)
{
    arena->next = region->spares;
    region->spares = arena;
}

/* Returns whether there were any. */
static bool drop_spare_firsts(struct region *region)
{
    bool had_any = false;
    for (size_t i = 0; i < COUNT_OF(region->spare_firsts); i++)
        for (struct arena *spare; (spare = region->spare_firsts[i]) != NULL; had_any = true) {
            region->spare_firsts[i] = spare->next;
            blocks_give_back(&region->blocks, spare->block);
            drop_record(region, spare);
        }
    return had_any;
}

static union arena_record *take_record(struct region *region)
{
    uint16_t index;
    uint32_t serial = 0;
    if (region->spares == NULL && region->arena_count < region->most_arenas) {
        index = (uint16_t)++region->arena_count;
    } else if (region->spares != NULL || drop_spare_firsts(region)) {
        index = region->spares->index;
        serial = region->spares->serial;
        region->spares = region->spares->next;
    } else {
        return NULL;
    }
    union arena_record *record = memset(&region->arenas[index], 0, sizeof *record);
    record->arena = (struct arena){.index = index, .serial = serial};
    return record;
}

static size_t newest_filled_bytes(const struct region *region, const struct arena *arena)
{
    return (size_t)(arena->top - block_start(&region->blocks, arena->block));
}

static bool take_block(struct region *region, struct arena *arena, size_t bytes)
{
    uint32_t block = blocks_take(&region->blocks, bytes);
    if (block == NO_BLOCK && drop_spare_firsts(region))
        block = blocks_take(&region->blocks, bytes);
    if (block == NO_BLOCK)
        return false;
    if (arena->bytes != 0) {
        region->blocks.table[block].older = arena->block;
        region->blocks.table[arena->block].filled_bytes = (uint32_t)newest_filled_bytes(region, arena);
    }
    arena->block = block;
    arena->bytes += (uint32_t)bytes;
    arena->top = block_start(&region->blocks, block);
    arena->limit = arena->top + bytes;
    return true;
}

bool region_add_spare_first(struct region *region, size_t block_bytes)
{
    union arena_record *record = take_record(region);
    if (record == NULL)
        return false;
    struct first_arena *first = &record->first;
    if (!take_block(region, &first->arena, block_bytes)) {
        drop_record(region, &first->arena);
        return false;
    }
    first->frame_bytes = (uint32_t)block_bytes - BLOCK_UNIT_BYTES;
    first->arena.next = *spare_firsts_for(region, block_bytes);
    *spare_firsts_for(region, block_bytes) = &first->arena;
    return true;
}

bool arena_extend(struct region *region, struct arena *arena, size_t block_bytes)
{
    if (!take_block(region, arena, block_bytes))
        return false;
    region_count_use(region, block_bytes);
    region->arenas[arena->frame->arena].first.frame_bytes += (uint32_t)block_bytes;
    return true;
}

struct arena *arena_open(struct region *region, struct first_arena *first, const struct insn *anchor,
                         size_t block_bytes)
{
    assert(anchor != NULL);
    union arena_record *record = take_record(region);
    if (record == NULL)
        return NULL;
    struct arena *arena = &record->arena;
    arena->frame = first->arena.frame;
    arena->anchor = anchor;
    if (!arena_extend(region, arena, block_bytes)) {
        drop_record(region, arena);
        return NULL;
    }
    region->tallies[arena->index] = 0;
    uint16_t *bucket = region_bucket(region, first->arena.frame, anchor);
    arena->next_in_bucket = *bucket;
    *bucket = arena->index;
    arena->next = first->open;
    first->open = arena;
    first->open_count++;
    return arena;
}

struct arena *arena_take_open(struct region *region, struct first_arena *first, struct arena **link)
{
    struct arena *arena = *link;
    assert(first->open_count > 0 && arena->frame == first->arena.frame);
    uint16_t *index = region_bucket(region, arena->frame, arena->anchor);
    while (*index != arena->index)
        index = &region->arenas[*index].arena.next_in_bucket;
    *index = arena->next_in_bucket;
    *link = arena->next;
    first->open_count--;
    return arena;
}

static void arena_visit(const struct region *region, const struct arena *arena, struct object_visitor *visitor)
{
    for (uint32_t block = arena->block; block != NO_BLOCK && !visitor->is_done;
         block = region->blocks.table[block].older) {
        char *at = block_start(&region->blocks, block);
        const char *end = block == arena->block ? arena->top : at + region->blocks.table[block].filled_bytes;
        while (at < end && !visitor->is_done) {
            struct object *object = (struct object *)(at + sizeof(struct prefix));
            at = (char *)object + object_size_bytes(object);
            if (!(object->state & STATE_FORWARDED) || visitor->sees_evicted)
                visitor->visit(visitor, object);
        }
    }
}

void region_visit_frame(const struct region *region, const struct frame *frame, struct object_visitor *visitor)
{
    if (frame->arena == 0)
        return;
    const struct first_arena *first = &region->arenas[frame->arena].first;
    arena_visit(region, &first->arena, visitor);
    for (const struct arena *arena = first->open; arena != NULL && !visitor->is_done; arena = arena->next)
        arena_visit(region, arena, visitor);
    for (const struct arena *arena = first->sealed; arena != NULL && !visitor->is_done; arena = arena->next)
        arena_visit(region, arena, visitor);
}

struct release_reporter {
    struct object_visitor visitor;
    struct thread *thread;
    enum release_cause cause;
};

static void report_release(struct object_visitor *visitor, struct object *object)
{
    const struct release_reporter *reporter = (const struct release_reporter *)visitor;
    reporter->thread->vm->object_observer->release(reporter->thread, object, reporter->cause);
}

static void report_and_poison(struct thread *thread, const struct arena *arena, enum release_cause cause)
{
    const struct blocks *blocks = &thread->region->blocks;
    if (thread->vm->object_observer != NULL)
        arena_visit(thread->region, arena,
                    &(struct release_reporter){{.visit = report_release}, thread, cause}.visitor);
    for (uint32_t block = arena->block; block != NO_BLOCK; block = blocks->table[block].older) {
        ASAN_UNPOISON_MEMORY_REGION(block_start(blocks, block), blocks->table[block].bytes);
        memset(block_start(blocks, block), POISON_BYTE, blocks->table[block].bytes);
        ASAN_POISON_MEMORY_REGION(block_start(blocks, block), blocks->table[block].bytes);
    }
}

static void give_back_from(struct region *region, struct arena *arena, uint32_t block)
{
    for (; block != NO_BLOCK; block = region->blocks.table[block].older) {
        uint32_t bytes = region->blocks.table[block].bytes;
        region->released_bytes +=
            block == arena->block ? newest_filled_bytes(region, arena) : region->blocks.table[block].filled_bytes;
        assert(bytes <= arena->bytes && bytes <= region->used_bytes);
        blocks_give_back(&region->blocks, block);
        arena->bytes -= bytes;
        region->used_bytes -= bytes;
        region->arenas[arena->frame->arena].first.frame_bytes -= bytes;
    }
}

static void count_release(struct region *region, const struct arena *arena, enum release_cause cause)
{
    uint64_t *tally = &region->tallies[arena->index];
    if (cause == RELEASED_FOR_REUSE)
        amount_merge(&region->reused, (struct escapade_amount){.objects = *tally >> 32, .bytes = (uint32_t)*tally});
    *tally = 0;
}

void arena_empty(struct thread *thread, struct arena *arena, enum release_cause cause)
{
    assert(arena->anchor != NULL);
    struct region *region = thread->region;
    count_release(region, arena, cause);
    if (region->is_watched)
        report_and_poison(thread, arena, cause);
    struct block *newest = &region->blocks.table[arena->block];
    give_back_from(region, arena, newest->older);
    newest->older = NO_BLOCK;
    region->released_bytes += newest_filled_bytes(region, arena);
    arena->top = arena->limit - newest->bytes;
    arena->serial++;
    memset(anchored_of(arena)->holds, 0, sizeof anchored_of(arena)->holds);
    anchored_of(arena)->keeper.count = 0;
}

void arena_free(struct thread *thread, struct arena *arena, enum release_cause cause)
{
    if (thread->region->is_watched)
        report_and_poison(thread, arena, cause);
    count_release(thread->region, arena, cause);
    give_back_from(thread->region, arena, arena->block);
    arena->serial++;
    drop_record(thread->region, arena);
}

static void free_anchored(struct thread *thread, struct first_arena *first)
{
    while (first->open != NULL)
        arena_free(thread, arena_take_open(thread->region, first, &first->open), RELEASED_BY_POP);
    for (struct arena *arena; (arena = first->sealed) != NULL;) {
        first->sealed = arena->next;
        arena_free(thread, arena, RELEASED_BY_POP);
    }
}

static void shrink_to_oldest_block(struct region *region, struct arena *arena)
{
    for (struct block *newest; (newest = &region->blocks.table[arena->block])->older != NO_BLOCK;) {
        uint32_t older = newest->older;
        newest->older = NO_BLOCK;
        give_back_from(region, arena, arena->block);
        arena->block = older;
        arena->top = block_start(&region->blocks, older) + region->blocks.table[older].filled_bytes;
    }
    arena->limit = block_start(&region->blocks, arena->block) + arena->bytes;
}

void region_pop(struct thread *thread, struct frame *frame)
{
    struct first_arena *first = &thread->region->arenas[frame->arena].first;
    assert(frame->arena != 0 && first->arena.frame == frame && first->stores_to_find == 0);
    free_anchored(thread, first);
    first->next_block_bytes = 0;
    first->bytes_until_test = 0;
    first->test_count = 0;
    first->is_test_costly = false;
    first->scanned_bytes = 0;
    if (thread->region->is_watched)
        report_and_poison(thread, &first->arena, RELEASED_BY_POP);
    shrink_to_oldest_block(thread->region, &first->arena);
    region_close_frame(thread->region, first, first->arena.bytes);
    frame->arena = 0;
}
