/* jdk.internal.vm.Continuation. Each is a thread of the machine, with a Java stack and a region of its own, so its
 * frames and their objects never move. It has no C stack: while it is mounted it runs on its carrier's, and it can
 * yield only when no C code lies between its frames. */
#ifndef VM_EXECUTION_THREAD_CONTINUATION_H
#define VM_EXECUTION_THREAD_CONTINUATION_H

#include "vm/ground/handle.h"

/* The library's numbers for why a continuation cannot yield. */
enum pin { NOT_PINNED = 0, PINNED_BY_REQUEST = 2, PINNED_BY_NATIVE = 3, PINNED_BY_MONITOR = 4 };

/* Runs the continuation until it yields or ends. May leave an exception pending. */
void continuation_run(struct thread *thread, struct handle continuation, bool is_virtual_thread);

/* For the running native, whose result is 0 when the continuation goes on. Returns only if the thread is pinned, or has
 * an exception pending. */
enum pin continuation_yield(struct thread *thread);

/* The rest do not collect, and on a platform thread do nothing. */
enum pin continuation_pin_reason(const struct thread *thread);
void continuation_pin(struct thread *thread);
/* Returns false if it is not pinned. */
bool continuation_unpin(struct thread *thread);

/* The stack of a continuation that has yielded and not yet ended, or NULL. */
struct thread *continuation_thread(const struct vm *vm, const struct object *continuation);

bool thread_is_virtual(const struct object *java_thread);

/* `state` names one of VirtualThread's constants. */
bool virtual_thread_has_state(const struct vm *vm, const struct object *java_thread, const char *state);

/* The stack of a VirtualThread while it is mounted, or NULL. */
struct thread *virtual_thread_mounted(const struct vm *vm, const struct object *java_thread);

/* The same, mounted or not. NULL before it has first run and after it has ended. */
struct thread *virtual_thread_stack(const struct vm *vm, const struct object *java_thread);

/* Waits for a VirtualThread that has unmounted at a monitor and can now try again. May collect. */
struct object *virtual_thread_await_unblocked(struct thread *thread);

#endif
