/* The dispatch loop. Java calls do not recurse in C. */
#include "vm/execution/interpreter/arithmetic.h"
#include "vm/execution/interpreter/fusion.h"
#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/interpreter/machine.h"
#include "vm/execution/interpreter/profile.h"
#include "vm/execution/placement/quick.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/thread/monitor.h"
#include "vm/execution/thread/work.h"
#include "vm/memory/region/barrier.h"

static inline const struct switch_case *switch_search(const struct switch_table *table, int32_t key)
{
    const struct switch_case *low = table->cases;
    for (uint32_t count = table->count; count > 1; count -= count / 2)
        low = low[count / 2].key <= key ? low + count / 2 : low;
    return low->key == key ? low : &table->cases[table->count];
}

static inline void copy_slots(uint32_t *to, const uint32_t *from, unsigned count)
{
    /* Volatile keeps this short loop from becoming a call of memcpy. */
    for (unsigned i = 0; i < count; i++)
        ((volatile uint32_t *)to)[i] = from[i];
}

static inline void copy_with_appendix(uint32_t *to, const uint32_t *slots, const struct insn *call, unsigned count,
                                      jref appendix)
{
    for (unsigned i = 0; i < count; i++)
        to[i] = slots[call_argument(call, count, i)];
    to[count] = appendix;
}

const void *const *execute(struct thread *thread)
{
#define AS_HANDLER(name) &&do_##name,
#define AS_PAIR_HANDLER(leader, follower) &&do_##leader##_THEN_##follower,
#define AS_PAIR_HANDLERS(leader) FOLLOWERS(AS_PAIR_HANDLER, leader)
    static const void *const handlers[] = {OPERATIONS(AS_HANDLER) LEADERS(AS_PAIR_HANDLERS)};
    if (thread == NULL)
        return handlers;

    struct vm *const vm = thread->vm;
    char *const base = vm->base;
    const struct insn *pc;
    const struct insn *volatile resume_at = NULL;
    uint32_t *slots;
    int64_t budget;

resume:
    pc = thread->pc;
    slots = thread->frame->slots;
    RESTORE();
    DISPATCH();

#include "vm/execution/interpreter/execute_arithmetic.inc"
#include "vm/execution/interpreter/execute_calls.inc"
#include "vm/execution/interpreter/execute_objects.inc"
#include "vm/execution/interpreter/execute_pairs.inc"

yield:
    if (resume_at > pc && budget >= -OVERDRAFT_BYTECODES) {
        pc = resume_at;
        DISPATCH();
    }
    SAVE();
    thread_yield(thread);
    if (thread_throw_if_stopped(thread))
        goto unwind;
    thread->pc = resume_at;
    goto resume;

null_pointer:
    SAVE();
    throw_null_pointer(thread);
    goto unwind;

index_out_of_bounds:
    SAVE();
    throw_array_index(thread, INT(c), array_length(OBJECT(b)));
    goto unwind;

division_by_zero:
    SAVE();
    throw_new(thread, "java/lang/ArithmeticException", "/ by zero");
    goto unwind;

stack_overflow:
    SAVE();
    throw_stack_overflow(thread);

unwind:
    if (unwind(thread))
        goto resume;
    return NULL;
}
