/* Closing memory that other threads may be using. */
#include "analysis/support/bits.h"
#include "vm/execution/thread/threads.h"
#include "vm/ground/frame.h"
#include "vm/library/natives/native.h"

static bool has_root(const struct vm *vm, struct frame_cursor at, const struct frame *callee, jref object)
{
    const uint64_t *map = frame_map(vm, at.frame, at.pc, callee);
    for (unsigned slot = 0; slot < at.method->code->frame_slots; slot++)
        if (bits_test(map, slot) && at.frame->slots[slot] == object)
            return true;
    return false;
}

/* An access keeps its scope alive from before it checks the scope until it is done. */
static bool is_in_access(const struct thread *thread, const struct class *access, jref scope)
{
    const struct frame *callee = NULL;
    for (struct frame_cursor at = frames_top(thread); at.method != NULL; callee = at.frame, frames_next(&at))
        if (at.method->class == access && has_root(thread->vm, at, callee, scope))
            return true;
    return false;
}

static bool is_in_use(const struct thread *closer, jref scope)
{
    for (const struct thread *other = threads_first(closer->vm); other != NULL; other = other->next)
        if (other != closer && is_in_access(other, frames_top(closer).method->class, scope))
            return true;
    return false;
}

/* The scope already refuses new accesses. Those that have passed its check finish before the memory is freed. */
NATIVE(close_scope)
{
    while (is_in_use(thread, object_ref(arg_object(args, 1))))
        thread_yield(thread);
    return value_int(true);
}
