/* The optimizing tier, as the interpreter and the assembly see it.
 *
 * Compiled code keeps the interpreter's frames. Whenever other code may look at the stack, every frame, inlined or not,
 * is as the interpreter would have left it. So any frame can always go on interpreted, and nothing else in the machine
 * knows of compiled code. */
#ifndef VM_EXECUTION_COMPILER_COMPILER_H
#define VM_EXECUTION_COMPILER_COMPILER_H

#include "vm/ground/thread.h"

enum { DEFAULT_COMPILE_AFTER = 2000, MOST_COMPILE_AFTER = 1000000 };

/* Leaves vm->compiler NULL if the options, the processor or the system rule compiling out. No method may exist yet. */
void compiler_create(struct vm *vm);
void compiler_destroy(struct vm *vm);

struct escapade_compiler_stats compiler_stats(const struct vm *vm);

/* The first countdown of a point of entry. */
int32_t compiler_cold_count(const struct vm *vm);

/* The countdown of the current instruction has ended. Returns whether that is now DO_COMPILED. */
bool compiler_notice(struct thread *thread);

/* These run compiled code, and leave the thread where the interpreter must go on or unwind. The current instruction is
 * DO_COMPILED for the first. For the second it is a return, in a frame that returns to compiled code. */
void compiler_enter(struct thread *thread);
void compiler_return(struct thread *thread);

#endif
