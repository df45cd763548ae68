/* The C that runs compiled code, and that it calls. */
#ifndef VM_EXECUTION_COMPILER_RUNTIME_RUNTIME_H
#define VM_EXECUTION_COMPILER_RUNTIME_RUNTIME_H

#include "vm/execution/compiler/backend.h"

/* From the interpreter (transitions.c); see struct upper_tier. */

void runtime_enter(struct thread *thread);
void runtime_return_to_compiled(struct thread *thread);

/* Through the stubs (transitions.c). Each may leave the thread for the interpreter to go on with. */

void runtime_exit(struct machine_state *machine, const struct exit *exit, bool is_planned);

/* Yields, or allocates and sets the result. Returns whether compiled code goes on. */
bool runtime_safepoint(struct machine_state *machine, const struct exit *exit);

/* The frame has just been called. Returns the code to go on with, as if that had been called; or NULL. */
const void *runtime_call(struct machine_state *machine);

/* The frame has ended, with the result. */
void runtime_return_to_interpreter(const struct machine_state *machine);

/* Directly (helpers.c). These neither collect nor look at frames that they are not given. One that returns false or 0
 * has changed nothing. */

bool runtime_is_subtype(const struct thread *thread, uint32_t class_id, uint32_t supertype_id);
uint32_t runtime_select(const struct thread *thread, uint32_t class_id, uint32_t resolved_id);
bool runtime_store(struct thread *thread, jref holder, jref value, jref *slot);
bool runtime_outlives(const struct thread *thread, jref reference, const struct frame *frame);
bool runtime_pop(struct thread *thread, jref result, struct frame *frame);
bool runtime_lock(struct thread *thread, jref object);
bool runtime_unlock(struct thread *thread, jref object);

/* `frame` is the allocation's. */
typedef jref allocation_helper(const struct thread *thread, uint32_t length, const struct allocation *allocation,
                               struct frame *frame);
allocation_helper runtime_allocate_declined, runtime_allocate_owned, runtime_allocate_by_walk;

/* Returns the new budget. */
int64_t runtime_charge(struct thread *thread, int64_t work_ns, int64_t budget);

/* Whether --exit-stress lets the code go on. */
bool runtime_stays(const struct thread *thread);

#endif
