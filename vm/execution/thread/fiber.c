#include "vm/execution/thread/fiber.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "analysis/support/sanitizer.h"

enum { GUARD_BYTES = 64 * 1024 };

/* AddressSanitizer has to be told which stack is in use. */
static void arrive(__attribute__((unused)) struct fiber *fiber)
{
    SANITIZED(__sanitizer_finish_switch_fiber(fiber->sanitizer_state, (const void **)&fiber->resumer->stack,
                                              &fiber->resumer->stack_bytes));
}

/* makecontext passes only ints. */
static void begin(unsigned high, unsigned low)
{
    struct fiber *fiber = (struct fiber *)((uintptr_t)high << 32 | low);
    arrive(fiber);
    fiber->entry(fiber->argument);
}

static void prepare_context(struct fiber *fiber)
{
    getcontext(&fiber->context);
    fiber->context.uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = fiber->stack_bytes};
    uintptr_t address = (uintptr_t)fiber;
    makecontext(&fiber->context, (void (*)(void))begin, 2, (unsigned)(address >> 32), (unsigned)address);
}

bool fiber_create(struct fiber *fiber, size_t stack_bytes, void (*entry)(void *argument), void *argument)
{
    char *guard = mmap(NULL, GUARD_BYTES + stack_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (guard == MAP_FAILED)
        return false;
    if (mprotect(guard, GUARD_BYTES, PROT_NONE) != 0) {
        munmap(guard, GUARD_BYTES + stack_bytes);
        return false;
    }
    *fiber =
        (struct fiber){.stack = guard + GUARD_BYTES, .stack_bytes = stack_bytes, .entry = entry, .argument = argument};
    prepare_context(fiber);
    return true;
}

void fiber_destroy(struct fiber *fiber)
{
    SANITIZED(__asan_unpoison_memory_region(fiber->stack, fiber->stack_bytes));
    munmap(fiber->stack - GUARD_BYTES, GUARD_BYTES + fiber->stack_bytes);
}

/* Not swapcontext, about which AddressSanitizer writes a warning to the program's standard error. */
void fiber_switch(struct fiber *from, struct fiber *to)
{
    volatile bool has_left = false;
    getcontext(&from->context);
    if (!has_left) {
        has_left = true;
        to->resumer = from;
        SANITIZED(__sanitizer_start_switch_fiber(&from->sanitizer_state, to->stack, to->stack_bytes));
        setcontext(&to->context);
    }
    arrive(from);
}

void fiber_leave(struct fiber *from, struct fiber *to)
{
    to->resumer = from;
    SANITIZED(__sanitizer_start_switch_fiber(NULL, to->stack, to->stack_bytes));
    setcontext(&to->context);
    abort();
}
