/* Finds room for a frame's next object: decides when to test for reuse, and how much a frame may take. */
#include "vm/region/arena.h"

enum {
    SECOND_BLOCK_BYTES = 1536,
    LARGEST_BLOCK_BYTES = 2048,
    SMALLEST_BLOCK_COUNT = 32,   /* a small region takes smaller blocks */
    BYTES_FOR_A_FRAME_SCAN = 64, /* of allocation between tests, for each frame that a test reads */
    SMALL_FRAME_BYTES = 8192,
    MOST_OPEN_ARENAS = 32,
};

static size_t round_to_units(size_t bytes)
{
    return (bytes + BLOCK_UNIT_BYTES - 1) / BLOCK_UNIT_BYTES * BLOCK_UNIT_BYTES;
}

/* The link to the anchor's open arena, or the one that ends the list. */
static struct arena **open_link(struct arena *first, const struct insn *anchor)
{
    struct arena **link = &first->open;
    while (*link != NULL && (*link)->anchor != anchor)
        link = &(*link)->next;
    return link;
}

/* A frame with very many anchors lets the further ones share its newest arena, so that the list stays short. */
static const struct insn *anchor_to_use(const struct arena *first, const struct insn *anchor)
{
    unsigned count = 0;
    for (const struct arena *arena = first->open; arena != NULL; arena = arena->next, count++)
        if (arena->anchor == anchor)
            return anchor;
    return count < MOST_OPEN_ARENAS ? anchor : first->open->anchor;
}

static void seal(struct arena *first, struct arena **link)
{
    struct arena *arena = *link;
    *link = arena->next;
    arena->next = first->sealed;
    first->sealed = arena;
}

/* Frees the arenas that are not in use. The anchor's own is sealed if it is in use, so that its objects can be freed
 * apart from the next ones. With `is_pressed`, idle arenas keep no block. */
static void give_back(struct thread *thread, struct arena *first, const struct insn *anchor, size_t size_bytes,
                      bool is_pressed)
{
    size_t frames = reuse_test(thread, first), live_bytes = 0;
    for (struct arena **link = &first->sealed, *arena; (arena = *link) != NULL;) {
        if (arena->is_live) {
            live_bytes += arena->bytes;
            link = &arena->next;
        } else {
            *link = arena->next;
            arena_free(thread, arena, RELEASED_FOR_REUSE);
        }
    }
    for (struct arena **link = &first->open, *arena; (arena = *link) != NULL;) {
        size_t block_bytes = thread->region->blocks.table[arena->block].bytes;
        bool is_useful = arena->anchor == anchor ? size_bytes + sizeof(struct prefix) <= block_bytes
                                                 : !is_pressed && block_bytes <= LARGEST_BLOCK_BYTES;
        live_bytes += arena->is_live ? arena->bytes : 0;
        if (arena->is_live && arena->anchor == anchor) {
            seal(first, link);
        } else if (arena->is_live || is_useful) {
            if (!arena->is_live)
                arena_empty(thread, arena, RELEASED_FOR_REUSE);
            link = &arena->next;
        } else {
            *link = arena->next;
            arena_free(thread, arena, RELEASED_FOR_REUSE);
        }
    }
    first->has_grown = false;
    first->bytes_until_test = (int32_t)(live_bytes / 4 + frames * BYTES_FOR_A_FRAME_SCAN);
}

/* Under --eager blocks stay small, so that memory is reused early and often. */
static size_t most_block_bytes(const struct vm *vm)
{
    return vm->options.eager ? 0 : vm->options.region_bytes / SMALLEST_BLOCK_COUNT;
}

/* Blocks grow as a frame proves busy. */
static size_t next_block_bytes(const struct vm *vm, struct arena *first)
{
    if (first->next_block_bytes == 0)
        first->next_block_bytes = BLOCK_UNIT_BYTES;
    if (first->next_block_bytes < LARGEST_BLOCK_BYTES && 2 * first->next_block_bytes <= most_block_bytes(vm))
        first->next_block_bytes *= 2;
    return first->next_block_bytes;
}

/* The last eighth of a region is kept for frames that hold little, which are the ones that end soon. */
static bool may_take(const struct region *region, const struct arena *first, size_t bytes, size_t most_frame_bytes)
{
    size_t frame_bytes = first->frame_bytes + bytes, capacity = region->blocks.capacity_bytes;
    size_t reserve = frame_bytes > SMALL_FRAME_BYTES ? capacity / 8 : 0;
    return frame_bytes <= most_frame_bytes && region->used_bytes + bytes + reserve <= capacity;
}

/* Arenas stay small, since one object in use keeps a whole arena. */
static struct arena *grow(struct region *region, struct arena *first, const struct insn *anchor, size_t block_bytes)
{
    struct arena **link = open_link(first, anchor), *arena = *link;
    if (arena != NULL && arena->bytes < LARGEST_BLOCK_BYTES)
        return arena_extend(region, arena, block_bytes) ? arena : NULL;
    if (arena != NULL)
        seal(first, link);
    arena = arena_new(region, first->frame, anchor, block_bytes);
    if (arena != NULL) {
        arena->next = first->open;
        first->open = arena;
    }
    return arena;
}

/* Most frames end before reuse could pay for itself, so a first arena gets a second block before any is anchored. */
static bool extend_first(const struct vm *vm, struct region *region, struct arena *first, size_t size_bytes,
                         size_t most_frame_bytes)
{
    return first->frame_bytes == 0 && size_bytes + sizeof(struct prefix) <= SECOND_BLOCK_BYTES &&
           SECOND_BLOCK_BYTES <= most_block_bytes(vm) && region->used_bytes < region->blocks.capacity_bytes / 2 &&
           may_take(region, first, SECOND_BLOCK_BYTES, most_frame_bytes) &&
           arena_extend(region, first, SECOND_BLOCK_BYTES);
}

struct arena *region_make_room(struct thread *thread, struct frame *owner, const struct insn *anchor, size_t size_bytes,
                               size_t most_frame_bytes)
{
    struct region *region = thread->region;
    if (size_bytes >= region->blocks.capacity_bytes || size_bytes >= most_frame_bytes)
        return NULL;
    if (owner->arena == 0 && region->spare_firsts == NULL && !region_add_spare_first(region))
        return NULL;
    if (owner->arena != 0)
        anchor = anchor_to_use(&region->arenas[owner->arena], anchor);
    struct arena *arena = region_ready_arena(region, owner, anchor, size_bytes);
    if (arena != NULL)
        return arena;

    struct arena *first = &region->arenas[owner->arena];
    if (extend_first(thread->vm, region, first, size_bytes, most_frame_bytes))
        return first;
    size_t block_bytes = next_block_bytes(thread->vm, first);
    size_t needed = round_to_units(size_bytes + sizeof(struct prefix));
    block_bytes = needed > block_bytes ? needed : block_bytes;
    bool is_pressed = !may_take(region, first, block_bytes, most_frame_bytes);
    if (first->open != NULL || first->sealed != NULL) {
        first->bytes_until_test -= first->bytes_until_test < 0 ? 0 : (int32_t)(is_pressed ? size_bytes : block_bytes);
        bool is_due = first->bytes_until_test < 0;
        if (is_pressed ? is_due || first->has_grown
                       : is_due && (block_bytes > LARGEST_BLOCK_BYTES || *open_link(first, anchor) != NULL)) {
            give_back(thread, first, anchor, size_bytes, is_pressed);
            arena = region_ready_arena(region, owner, anchor, size_bytes);
        }
    }
    if (arena == NULL && may_take(region, first, block_bytes, most_frame_bytes))
        arena = grow(region, first, anchor, block_bytes);
    first->has_grown |= arena != NULL;
    return arena;
}
