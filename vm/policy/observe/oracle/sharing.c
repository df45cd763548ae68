/* Which objects another thread sees, and the locks on those that stay in their frame or thread. A lock counts as local
 * when it is taken. Each object remembers how many it has had, to take them back if it leaves. */
#include "vm/policy/observe/oracle/life.h"

enum { MOST_LOCKS_IN_A_LIFE = (1 << LOCK_BITS) - 1 };

/* The locks on an object beyond those that its life can hold. */
struct lock_count {
    uint64_t clock; /* the object's, which no other has */
    uint64_t count;
    UT_hash_handle hh;
};

static uint64_t *further_locks(struct oracle *oracle, const struct life *life)
{
    uint64_t clock = life->clock;
    struct lock_count *entry;
    HASH_FIND(hh, oracle->large_lock_counts, &clock, sizeof clock, entry);
    if (entry == NULL) {
        entry = memory_zeroed(1, sizeof *entry);
        entry->clock = clock;
        HASH_ADD(hh, oracle->large_lock_counts, clock, sizeof clock, entry);
    }
    return &entry->count;
}

static uint64_t locks_of(struct oracle *oracle, const struct life *life)
{
    return life->locks + (life->locks == MOST_LOCKS_IN_A_LIFE ? *further_locks(oracle, life) : 0);
}

void sharing_note_departure(struct oracle *oracle, const struct life *life)
{
    oracle->frame_local_locks -= locks_of(oracle, life);
}

void oracle_load(struct thread *thread, const struct object *object)
{
    const struct vm *vm = thread->vm;
    struct life *life = life_of(vm, object);
    if (life_is_from_boot(life) || life->is_shared || life->thread == watched_thread_of(thread)->number)
        return;
    life->is_shared = true;
    life_counts(vm, life)->shared_bytes += object_size_bytes(object);
    oracle_of(vm)->thread_local_locks -= locks_of(oracle_of(vm), life);
}

void oracle_lock(struct thread *thread, const struct object *object)
{
    struct oracle *oracle = oracle_of(thread->vm);
    struct life *life = life_of(thread->vm, object);
    oracle_load(thread, object);
    if (!thread->vm->measuring || life_is_from_boot(life) || life->is_shared)
        return;
    if (life->locks < MOST_LOCKS_IN_A_LIFE)
        life->locks++;
    else
        ++*further_locks(oracle, life);
    oracle->thread_local_locks++;
    oracle->frame_local_locks += life_is_in_own_frame(life);
}

void sharing_free(struct oracle *oracle)
{
    HASH_FREE_ALL(oracle->large_lock_counts);
}
