/* C stacks, and switching between them within one thread of the operating system. */
#ifndef VM_EXECUTION_THREAD_FIBER_H
#define VM_EXECUTION_THREAD_FIBER_H

#include <stdbool.h>
#include <stddef.h>
#include <ucontext.h>

/* A zeroed fiber stands for the stack that the machine was called on. */
struct fiber {
    ucontext_t context;
    char *stack; /* its lowest address */
    size_t stack_bytes;
    void (*entry)(void *argument); /* never returns */
    void *argument;
    struct fiber *resumer;
    void *sanitizer_state;
};

/* Returns false when the memory cannot be had. */
bool fiber_create(struct fiber *fiber, size_t stack_bytes, void (*entry)(void *argument), void *argument);
void fiber_destroy(struct fiber *fiber);

/* Returns when another fiber switches back. */
void fiber_switch(struct fiber *from, struct fiber *to);
_Noreturn void fiber_leave(struct fiber *from, struct fiber *to);

#endif
