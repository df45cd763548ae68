#include "vm/ground/frame.h"

#include <sys/mman.h>

/* A call tests only where its callee's frame begins, so the largest frame must fit past the limit. */
enum { SLACK_BYTES = (UINT16_MAX + 1024) * sizeof(uint32_t) };

bool frames_create(struct thread *thread, size_t stack_bytes)
{
    if (stack_bytes > SIZE_MAX / 2)
        return false;
    char *stack = mmap(NULL, stack_bytes + SLACK_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED)
        return false;
    madvise(stack, stack_bytes + SLACK_BYTES, MADV_NOHUGEPAGE); /* neighbours merge into one large mapping */
    thread->stack_base = stack;
    thread->stack_limit = stack + stack_bytes;
    return true;
}

void frames_destroy(struct thread *thread)
{
    if (thread->stack_base != NULL)
        munmap(thread->stack_base, (size_t)(thread->stack_limit - thread->stack_base) + SLACK_BYTES);
    thread->stack_base = NULL;
}

static struct frame_cursor cursor_at(char *base, struct frame *frame, const struct insn *pc)
{
    for (; frame != NULL && frame_is_entry(frame); frame = frame->caller)
        pc = frame->return_pc;
    return (struct frame_cursor){frame == NULL ? NULL : (struct method *)(base + frame->method_id), frame, pc};
}

struct frame_cursor frames_top(const struct thread *thread)
{
    return cursor_at(thread->vm->base, thread->frame, thread->pc);
}

void frames_next(struct frame_cursor *cursor)
{
    *cursor = cursor_at(space_base_of(cursor->method), cursor->frame->caller, cursor->frame->return_pc);
}

uint32_t frames_bci(const struct frame_cursor *cursor)
{
    return code_bci_at(cursor->method->code, cursor->pc);
}
