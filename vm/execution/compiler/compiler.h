/* The optimizing tier, as the assembly sees it.
 *
 * Compiled code keeps the interpreter's frames. Whenever other code may look at the stack, every frame, inlined or not,
 * is as the interpreter would have left it. So any frame can always go on interpreted, and nothing else in the machine
 * knows of compiled code. */
#ifndef VM_EXECUTION_COMPILER_COMPILER_H
#define VM_EXECUTION_COMPILER_COMPILER_H

#include "vm/ground/thread.h"

enum { DEFAULT_COMPILE_AFTER = 500, MOST_COMPILE_AFTER = 1000000 };

/* Leaves vm->compiler NULL if the options, the processor or the system rule compiling out. No method may exist yet. */
void compiler_create(struct vm *vm);
void compiler_destroy(struct vm *vm);

struct escapade_compiler_stats compiler_stats(const struct vm *vm);

#endif
