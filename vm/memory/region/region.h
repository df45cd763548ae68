/* Frame regions. The invariant: a region object is referred to only by its owner frame, by younger frames, and by
 * objects that one of those owns.
 *
 * A thread's region is a bounded range of blocks, which its frames hold in arenas. A frame's first arena is a small
 * block or two and lasts as long as the frame. After that, objects are grouped by anchor: the owner's instruction that
 * allocated them, or the call under which a callee did. An anchor's arena is given back early when nothing refers to
 * it, which is how a loop reuses memory. */
#ifndef VM_MEMORY_REGION_REGION_H
#define VM_MEMORY_REGION_REGION_H

#include "analysis/support/likely.h"
#include "analysis/support/sanitizer.h"
#include "vm/ground/frame.h"
#include "vm/memory/region/blocks.h"
#include "vm/memory/region/prefix.h"

/* The number of references to an arena's objects from another's, which is gone if its serial has changed. */
struct hold {
    uint32_t serial;
    uint16_t arena;
    uint16_t count; /* sticks at its maximum */
};

enum { MOST_HOLDS = 8, MOST_OPEN_ARENAS = 32, BUCKET_BITS = 9 };

/* Each is the start of one of the next two. */
struct arena {
    char *top, *limit;
    struct frame *frame;
    const struct insn *anchor; /* NULL in a first arena */
    struct arena *next;
    uint32_t block; /* the newest */
    uint32_t serial;
    uint16_t index;
    uint16_t next_in_bucket; /* an index, while it is open */
    uint32_t bytes : 31;
    bool is_live : 1; /* during a reuse test */
};

/* It lasts as long as its frame, and keeps the accounts of all that frame's arenas. */
struct first_arena {
    struct arena arena;
    uint32_t frame_bytes;        /* beyond the first unit */
    struct arena *open, *sealed; /* anchored ones, which do and do not take more objects */
    uint32_t open_count;
    uint32_t next_block_bytes;
    int32_t bytes_until_test;
    uint8_t test_count;
    bool has_grown;         /* since the last test */
    bool is_test_costly;    /* as the last one was */
    int32_t stores_to_find; /* during an eviction; otherwise 0 */
    uint32_t scanned_bytes; /* by evictions */
};

/* It can be freed while its frame runs, so it knows what refers to it. */
struct anchored_arena {
    struct arena arena;
    struct hold keeper; /* the first arena of the oldest frame with a holder that is not in `holds` */
    struct hold holds[MOST_HOLDS];
};

/* Room for either in a region's table. What an allocation, a store or a pop reads is in the first cache line. */
union arena_record {
    _Alignas(CACHE_LINE_BYTES) struct arena arena;
    struct first_arena first;
    struct anchored_arena anchored;
};

static inline struct anchored_arena *anchored_of(const struct arena *arena)
{
    return (struct anchored_arena *)arena;
}

/* A frame's first block is one unit, or a roomy one if its first object needs more. */
enum { ROOMY_BLOCK_BYTES = 1536 };

struct region {
    union arena_record *arenas;    /* 0 is not used */
    struct arena *spare_firsts[2]; /* each still has its block; see spare_firsts_for */
    struct arena *spares;
    size_t used_bytes;
    size_t peak_bytes;     /* in its thread's present turn */
    size_t released_bytes; /* of objects and their prefixes, since thread_report_released */
    bool is_watched;       /* no allocation or release may take the quick path */
    uint32_t arena_count, most_arenas;
    struct blocks blocks;
    UT_array worklist; /* of objects, during an eviction or a check */
    struct region *next, *next_idle;
    uint32_t thread_count;
    uint16_t buckets[1 << BUCKET_BITS]; /* the open arenas, by frame and anchor */
    struct escapade_amount reused;
    uint64_t tallies[]; /* of the measured objects in each anchored arena, by its index; see tally_of */
};

/* An object's part of a tally: bytes in the low half and objects in the high one, so that counting is one addition. */
static inline uint64_t tally_of(size_t size_bytes)
{
    return size_bytes + (UINT64_C(1) << 32);
}

/* Also sets up the barrier, so call it after heap_create. */
bool regions_create(struct vm *vm, struct escapade_error *error);
void regions_destroy(struct vm *vm);

/* The most that all regions have held at once since the last call. It needs to be told whose turn it is. */
uint64_t regions_take_peak_bytes(struct vm *vm);
void regions_begin_turn(const struct thread *thread);

/* The measured objects that were freed while their frames ran on. */
struct escapade_amount regions_reused(const struct vm *vm);

/* Gives the thread a region, which it may have to share. Returns false if not even one can be had. */
bool region_attach(struct thread *thread);
void region_detach(struct thread *thread);

static inline struct prefix *prefix_of(const struct object *object)
{
    return (struct prefix *)object - 1;
}

static inline struct arena *arena_of(const struct region *region, const struct object *object)
{
    return &region->arenas[prefix_of(object)->arena].arena;
}

/* Sizes are multiples of the prefix's, so any room beyond the object is enough for that. */
static inline bool arena_has_room(const struct arena *arena, size_t size_bytes)
{
    return size_bytes < (size_t)(arena->limit - arena->top);
}

static inline void region_count_use(struct region *region, size_t bytes)
{
    region->used_bytes += bytes;
    if (UNLIKELY(region->used_bytes > region->peak_bytes))
        region->peak_bytes = region->used_bytes;
}

/* The frames of a deep stack hold consecutive blocks, too far apart for the processor to fetch ahead by itself. */
static inline void prefetch_block(const struct first_arena *first, int frames_up)
{
    __builtin_prefetch(first->arena.top + (ptrdiff_t)frames_up * BLOCK_UNIT_BYTES);
}

enum { FRAMES_AHEAD = 4 };

static inline struct arena **spare_firsts_for(struct region *region, size_t block_bytes)
{
    return &region->spare_firsts[block_bytes > BLOCK_UNIT_BYTES];
}

/* Returns NULL if there is no spare first arena of that size. */
static inline struct arena *region_open_frame(struct region *region, struct frame *frame, size_t block_bytes)
{
    struct arena **spares = spare_firsts_for(region, block_bytes);
    struct first_arena *first = (struct first_arena *)*spares;
    if (UNLIKELY(first == NULL))
        return NULL;
    *spares = first->arena.next;
    prefetch_block(first, FRAMES_AHEAD);
    first->arena.frame = frame;
    frame->arena = first->arena.index;
    region_count_use(region, block_bytes);
    return &first->arena;
}

/* Only the chains' order depends on addresses. */
static inline uint16_t *region_bucket(struct region *region, const struct frame *frame, const struct insn *anchor)
{
    return &region
                ->buckets[((uintptr_t)frame + (uintptr_t)anchor) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - BUCKET_BITS)];
}

/* The open arena that the anchor uses, or NULL. A frame with very many anchors lets the further ones share its newest.
 */
__attribute__((always_inline)) static inline struct arena *
region_open_arena(struct region *region, const struct frame *owner, const struct insn *anchor)
{
    for (unsigned index = *region_bucket(region, owner, anchor); index != 0;
         index = region->arenas[index].arena.next_in_bucket)
        if (LIKELY(region->arenas[index].arena.anchor == anchor && region->arenas[index].arena.frame == owner))
            return &region->arenas[index].arena;
    const struct first_arena *first = &region->arenas[owner->arena].first;
    return first->open_count < MOST_OPEN_ARENAS ? NULL : first->open;
}

/* The arena for an object, or NULL if finding one takes region_make_room. */
__attribute__((always_inline)) static inline struct arena *
region_ready_arena(struct region *region, struct frame *owner, const struct insn *anchor, size_t size_bytes)
{
    if (owner->arena == 0) {
        if (LIKELY(size_bytes < BLOCK_UNIT_BYTES))
            return region_open_frame(region, owner, BLOCK_UNIT_BYTES);
        return size_bytes < ROOMY_BLOCK_BYTES ? region_open_frame(region, owner, ROOMY_BLOCK_BYTES) : NULL;
    }
    struct first_arena *first = &region->arenas[owner->arena].first;
    if (arena_has_room(&first->arena, size_bytes))
        return &first->arena;
    struct arena *arena = region_open_arena(region, owner, anchor);
    return arena != NULL && arena_has_room(arena, size_bytes) ? arena : NULL;
}

/* Reuses what the owner no longer needs, or takes a block. Returns NULL if the region is full or the owner would hold
 * more than `most_frame_bytes`. The thread must have a region. May collect. */
struct arena *region_make_room(struct thread *thread, struct frame *owner, const struct insn *anchor, size_t size_bytes,
                               size_t most_frame_bytes);

/* A zeroed object of the class. The arena must have room. */
static inline struct object *arena_allocate(struct arena *arena, size_t size_bytes, uint32_t class_id,
                                            struct prefix prefix)
{
    enum { SMALLEST_OBJECT_BYTES = 16 };
    char *start = arena->top + sizeof prefix;
    ASAN_UNPOISON_MEMORY_REGION(arena->top, sizeof prefix + size_bytes);
    memcpy(arena->top, &prefix, sizeof prefix);
    arena->top = start + size_bytes;
    memset(start, 0, SMALLEST_OBJECT_BYTES);
    memset(start + size_bytes - SMALLEST_OBJECT_BYTES, 0, SMALLEST_OBJECT_BYTES);
    if (size_bytes > 2 * SMALLEST_OBJECT_BYTES) {
        memset(start + SMALLEST_OBJECT_BYTES, 0, SMALLEST_OBJECT_BYTES);
        memset(start + size_bytes - 2 * SMALLEST_OBJECT_BYTES, 0, SMALLEST_OBJECT_BYTES);
        if (size_bytes > 4 * SMALLEST_OBJECT_BYTES)
            memset(start, 0, size_bytes);
    }
    struct object *object = (struct object *)start;
    object->class_id = class_id;
    return object;
}

/* Frees all that the frame owns. Nothing may refer to it. */
void region_pop(struct thread *thread, struct frame *frame);

/* Does all that region_pop would, if the frame has just that one block and the region is not watched. */
static inline void region_close_frame(struct region *region, struct first_arena *first, size_t block_bytes)
{
    struct arena **spares = spare_firsts_for(region, block_bytes);
    char *start = first->arena.limit - block_bytes;
    region->used_bytes -= block_bytes;
    region->released_bytes += (size_t)(first->arena.top - start);
    first->arena.top = start;
    prefetch_block(first, -FRAMES_AHEAD);
    first->arena.serial++;
    first->arena.next = *spares;
    *spares = &first->arena;
}

/* Embed it in a struct to give it state. */
struct object_visitor {
    void (*visit)(struct object_visitor *visitor, struct object *object);
    bool is_done;      /* set it to end the visit */
    bool sees_evicted; /* set it to be shown what those have left behind */
};

void region_visit_frame(const struct region *region, const struct frame *frame, struct object_visitor *visitor);

/* Ends the run as --check does, with the thread's stack. */
__attribute__((format(printf, 2, 3))) _Noreturn void region_violation(struct thread *thread, const char *format, ...);

#endif
