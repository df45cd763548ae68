/* Monitors. Lock state is wholly in the object's header and in a table that does not point back, so it survives any
 * move. An uncontended, unnested lock is the owner's id in the header. */
#ifndef VM_EXECUTION_THREAD_MONITOR_H
#define VM_EXECUTION_THREAD_MONITOR_H

#include "vm/ground/handle.h"
#include "vm/ground/object.h"
#include "vm/ground/thread.h"

enum { STATE_NOT_LOCK = STATE_INFLATED - 1 };

/* May block, and so collect. */
void monitor_enter(struct thread *thread, struct object *object);

/* Where monitor_enter_quickly has failed. `operand` is in the top frame. A virtual thread may unmount, and then this
 * does not return: it goes on at the next instruction once it holds the monitor. The same holds for monitor_wait. */
void monitor_enter_for_instruction(struct thread *thread, struct handle operand);

/* Returns false, without throwing, if the thread is not the owner. Never blocks. */
bool monitor_exit(struct thread *thread, struct object *object);

/* These return false, and change nothing, if the work would involve another thread or the thread is not the owner. */
bool monitor_enter_again(struct thread *thread, struct object *object);
bool monitor_exit_unwanted(struct thread *thread, struct object *object);

bool monitor_is_held(const struct thread *thread, const struct object *object);

/* Object.wait, notify and notifyAll, for the owner. Waiting may collect, and throws InterruptedException. */
void monitor_wait(struct thread *thread, struct handle object, int64_t timeout_ns);
void monitor_notify(struct thread *thread, const struct object *object);
void monitor_notify_all(struct thread *thread, const struct object *object);

static inline bool monitor_enter_quickly(const struct thread *thread, struct object *object)
{
    if (object->state > STATE_NOT_LOCK)
        return false;
    object->state |= thread->lock_bits;
    return true;
}

static inline bool monitor_exit_quickly(const struct thread *thread, struct object *object)
{
    if ((object->state ^ thread->lock_bits) > STATE_NOT_LOCK)
        return false;
    object->state &= STATE_NOT_LOCK;
    return true;
}

#endif
