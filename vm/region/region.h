/* Frame regions. The invariant: a region object is referred to only by its owner frame, by younger frames, and by
 * objects that one of those owns.
 *
 * A thread's region is a bounded range of blocks, which its frames hold in arenas. A frame's first arena is a small
 * block or two and lasts as long as the frame. After that, objects are grouped by anchor: the owner's instruction that
 * allocated them, or the call under which a callee did. An anchor's arena is given back early when nothing refers to
 * it, which is how a loop reuses memory. */
#ifndef VM_REGION_REGION_H
#define VM_REGION_REGION_H

#include "analysis/support/sanitizer.h"
#include "vm/interpreter/code.h"
#include "vm/region/blocks.h"

/* What precedes each object in a region. */
struct prefix {
    uint32_t context_id; /* the decision that placed it */
    uint16_t arena;
    uint8_t edition : 7; /* of that decision */
    uint8_t is_lent : 1; /* an object of a younger frame has referred to it */
    uint8_t stores;      /* at least the number of references from its own frame's objects; sticks at its maximum */
};

/* The number of references to an arena's objects from those of another, which is gone if its serial has changed. */
struct hold {
    uint32_t serial;
    uint16_t arena;
    uint16_t count; /* sticks at its maximum */
};

enum { MOST_HOLDS = 8, EDITIONS = 1 << 7 };

struct arena {
    char *top, *limit;
    struct frame *frame;
    const struct insn *anchor; /* NULL in a first arena */
    struct arena *next;
    uint32_t block; /* the newest */
    uint32_t serial;
    uint16_t index;
    bool is_live; /* during a reuse test */
    uint32_t bytes;
    union {
        struct { /* in a first arena, for the whole frame */
            struct arena *open, *sealed;
            uint32_t epoch; /* of the proofs when it was opened */
            uint32_t frame_bytes, next_block_bytes;
            int32_t bytes_until_test;
            bool has_grown;         /* since the last test */
            int32_t stores_to_find; /* during an eviction; otherwise 0 */
            uint32_t scanned_bytes; /* by evictions */
        };
        struct {
            struct hold holds[MOST_HOLDS];
            struct hold keeper; /* the first arena of the oldest frame with a holder that `holds` had no room for */
        };
    };
};

struct region {
    struct arena *arenas;       /* 0 is not used */
    struct arena *spare_firsts; /* each still has its block */
    struct arena *spares;
    size_t used_bytes, peak_bytes;
    uint32_t epoch;
    bool is_watched; /* no allocation or release may take the quick path */
    uint32_t arena_count, most_arenas;
    struct blocks blocks;
    UT_array worklist; /* of objects, during an eviction or a check */
    struct region *next, *next_idle;
};

bool regions_create(struct vm *vm, struct escapade_error *error);
void regions_destroy(struct vm *vm);

/* The most that one thread's region has held. */
uint64_t regions_peak_bytes(const struct vm *vm);

/* Marks the objects now in regions as resting on proofs that may no longer hold. */
void regions_new_epoch(struct vm *vm);

/* Gives the thread its region, if the address space has one left. */
bool region_attach(struct thread *thread);
void region_detach(struct thread *thread);

static inline struct prefix *prefix_of(const struct object *object)
{
    return (struct prefix *)object - 1;
}

static inline struct arena *arena_of(const struct region *region, const struct object *object)
{
    return &region->arenas[prefix_of(object)->arena];
}

static inline bool arena_has_room(const struct arena *arena, size_t size_bytes)
{
    return size_bytes + sizeof(struct prefix) <= (size_t)(arena->limit - arena->top);
}

static inline void region_count_use(struct region *region, size_t bytes)
{
    region->used_bytes += bytes;
    if (region->used_bytes > region->peak_bytes)
        region->peak_bytes = region->used_bytes;
}

/* The frames of a deep stack hold consecutive blocks, too far apart for the processor to fetch ahead by itself. */
static inline void prefetch_block(const struct arena *first, int frames_up)
{
    __builtin_prefetch(first->top + (ptrdiff_t)frames_up * BLOCK_UNIT_BYTES);
}

enum { FRAMES_AHEAD = 4 };

/* There must be a spare first arena. */
static inline struct arena *region_open_frame(struct region *region, struct frame *frame)
{
    struct arena *first = region->spare_firsts;
    region->spare_firsts = first->next;
    prefetch_block(first, FRAMES_AHEAD);
    first->frame = frame;
    first->epoch = region->epoch;
    frame->arena = first->index;
    region_count_use(region, BLOCK_UNIT_BYTES);
    return first;
}

/* The arena for an object, or NULL if finding one takes region_make_room. */
static inline struct arena *region_ready_arena(struct region *region, struct frame *owner, const struct insn *anchor,
                                               size_t size_bytes)
{
    if (owner->arena == 0 && region->spare_firsts == NULL)
        return NULL;
    struct arena *arena = owner->arena == 0 ? region_open_frame(region, owner) : &region->arenas[owner->arena];
    if (arena_has_room(arena, size_bytes))
        return arena;
    for (arena = arena->open; arena != NULL; arena = arena->next)
        if (arena->anchor == anchor)
            return arena_has_room(arena, size_bytes) ? arena : NULL;
    return NULL;
}

/* Reuses what the owner no longer needs, or takes a block. Returns NULL if the region is full or the owner would hold
 * more than `most_frame_bytes`. The thread must have a region. */
struct arena *region_make_room(struct thread *thread, struct frame *owner, const struct insn *anchor, size_t size_bytes,
                               size_t most_frame_bytes);

/* A zeroed object of the class. The arena must have room. */
static inline struct object *arena_allocate(struct arena *arena, size_t size_bytes, uint32_t class_id,
                                            struct prefix prefix)
{
    enum { SMALLEST_OBJECT_BYTES = 16 };
    char *start = arena->top + sizeof prefix;
    ASAN_UNPOISON_MEMORY_REGION(arena->top, sizeof prefix + size_bytes);
    arena->top = start + size_bytes;
    memset(start, 0, SMALLEST_OBJECT_BYTES);
    memset(start + size_bytes - SMALLEST_OBJECT_BYTES, 0, SMALLEST_OBJECT_BYTES);
    if (size_bytes > 4 * SMALLEST_OBJECT_BYTES)
        memset(start, 0, size_bytes);
    else if (size_bytes > 2 * SMALLEST_OBJECT_BYTES)
        memset(start + size_bytes / 2 - SMALLEST_OBJECT_BYTES, 0, 2 * (size_t)SMALLEST_OBJECT_BYTES);
    struct object *object = (struct object *)start;
    prefix.arena = arena->index;
    *prefix_of(object) = prefix;
    object->class_id = class_id;
    return object;
}

/* Frees all that the frame owns. Nothing may refer to it. */
void region_pop(struct thread *thread, struct frame *frame);

/* Does all that region_pop would, if frame_bytes is 0 and the region is not watched. */
static inline void region_close_frame(struct region *region, struct arena *first)
{
    first->top = first->limit - BLOCK_UNIT_BYTES;
    prefetch_block(first, -FRAMES_AHEAD);
    first->serial++;
    first->next = region->spare_firsts;
    region->spare_firsts = first;
    region->used_bytes -= BLOCK_UNIT_BYTES;
}

/* Embed it in a struct to give it state. Evicted objects are left out. */
struct object_visitor {
    void (*visit)(struct object_visitor *visitor, struct object *object);
    bool is_done; /* set it to end the visit */
};

void region_visit_frame(const struct region *region, const struct frame *frame, struct object_visitor *visitor);

/* Ends the run as --check does, with the thread's stack. */
__attribute__((format(printf, 2, 3))) _Noreturn void region_violation(struct thread *thread, const char *format, ...);

#endif
