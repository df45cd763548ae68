/* What the oracle's files share: a record for each object, and the counts. */
#ifndef VM_POLICY_OBSERVE_ORACLE_LIFE_H
#define VM_POLICY_OBSERVE_ORACLE_LIFE_H

#include "vm/policy/observe/oracle/oracle.h"

enum { DEPTH_BITS = 21, SITE_BITS = WATCH_BITS, CLOCK_BITS = 38, THREAD_BITS = 16, LOCK_BITS = 8 };

/* NO_SITE stands for the site of an object that is not measured. */
enum { DEEPEST = (1 << DEPTH_BITS) - 1, NO_SITE = (1 << SITE_BITS) - 1 };

/* Owners, the oldest first. */
enum { NOBODY, MAIN_FRAME, OTHER_FRAMES };

/* It is in the shadow of an object's first 16 bytes, and all zero for an object made during boot. */
struct life {
    uint64_t owner : DEPTH_BITS, birth : DEPTH_BITS, is_loading : 1, is_thrown : 1, site : SITE_BITS;
    uint64_t clock : CLOCK_BITS; /* at its allocation */
    uint64_t thread : THREAD_BITS;
    uint64_t locks : LOCK_BITS; /* see sharing.c */
    uint64_t is_shared : 1, lacks_room : 1;
};

/* Ages of up to 64 bytes, 128 and so on, as far as the clock goes. */
enum { YOUNGEST_AGE_SHIFT = 6, AGE_CLASS_COUNT = CLOCK_BITS + REF_SHIFT - YOUNGEST_AGE_SHIFT + 1 };

struct oracle {
    uint64_t clock; /* all allocation so far, in units of OBJECT_ALIGNMENT, plus one */
    UT_array worklist;
    struct lifetime_watch unmeasured;

    uint64_t frame_local_locks, thread_local_locks;
    struct lock_count *large_lock_counts;

    uint64_t census_count, censused_bytes, bytes_since_census, census_interval_bytes;
    double live_bytes_by_age[AGE_CLASS_COUNT], all_bytes_by_age[AGE_CLASS_COUNT]; /* weighted sums */
};

static inline struct life *life_of(const struct vm *vm, const struct object *object)
{
    return (struct life *)&vm->shadow[object_ref(object)];
}

static inline struct oracle *oracle_of(const struct vm *vm)
{
    return vm->observers->oracle;
}

static inline bool life_is_from_boot(const struct life *life)
{
    return life->clock == 0;
}

static inline bool life_is_in_own_frame(const struct life *life)
{
    return life->owner == life->birth && life->owner != NOBODY;
}

/* The counts that the object belongs to. */
struct lifetime_watch *life_counts(const struct vm *vm, const struct life *life);

/* No region could hold the object, nor what it reaches among its owner's objects. */
void life_deny_room(struct vm *vm, struct object *object);

/* Each is told of every allocation, before the object has its life, and looks at the live objects when that is due. */
void room_note_allocation(struct thread *thread, size_t size_bytes);
void survival_note_allocation(struct vm *vm, size_t size_bytes);

void survival_report(struct vm *vm, struct escapade_stats *stats);

/* The object is about to get an owner other than the frame that allocated it. */
void sharing_note_departure(struct oracle *oracle, const struct life *life);
void sharing_free(struct oracle *oracle);

#endif
