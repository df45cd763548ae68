/* What java.lang.ref needs of threads, which the heap knows nothing of. */
#ifndef VM_EXECUTION_RUNTIME_REFERENCE_H
#define VM_EXECUTION_RUNTIME_REFERENCE_H

#include "vm/ground/thread.h"

/* The top frame is Reference's constructor, and is about to store the referent. May collect, and let other
 * threads run. */
void reference_note_construction(struct thread *thread);

/* The Reference Handler thread waits in the first until the second. */
void references_await_pending(struct thread *thread);
void references_wake_handler(struct vm *vm);

/* Whether the running native is the timed wait of a Cleaner's thread, which looks at its queue once a minute although
 * it is also woken. That timeout would make counts depend on a run's length and hide every deadlock. */
bool references_is_cleaner_idling(const struct thread *thread);

#endif
