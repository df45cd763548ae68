/* What the interpreter's files share. */
#ifndef VM_EXECUTION_INTERPRETER_INTERPRETER_H
#define VM_EXECUTION_INTERPRETER_INTERPRETER_H

#include "vm/ground/frame.h"

enum { SELECTION_CACHE_SIZE = 4096 };

/* Which method a class runs for a method that has no vtable index. */
struct selection {
    uint32_t class_id, resolved_id;
    struct method *method;
};

/* What the interpreter asks of the compiler, which is above it. All zero if there is none. */
struct upper_tier {
    int32_t cold_count; /* the first countdown of a point of entry */
    /* The countdown of the current instruction has ended. Returns whether that is now DO_COMPILED. */
    bool (*notice)(struct thread *thread);
    /* These run compiled code, and leave the thread where the interpreter must go on or unwind. The current instruction
     * is DO_COMPILED for the first. For the second it is a return, in a frame that returns to compiled code. */
    void (*enter)(struct thread *thread);
    void (*return_to)(struct thread *thread);
};

struct interpreter {
    struct upper_tier compiler;
    const void *const *handlers; /* by operation, and then by pair */
    struct insn prepare;
    struct insn entry_call[CALL_UNITS + 1]; /* what a method called from C returns to */
    struct selection selections[SELECTION_CACHE_SIZE];
    struct selection displaced[SELECTION_CACHE_SIZE]; /* what each place held before: two busy calls may collide */
};

static inline struct selection *selection_for(struct interpreter *interpreter, uint32_t class_id, uint32_t resolved_id)
{
    return &interpreter->selections[((class_id ^ resolved_id) >> REF_SHIFT) % SELECTION_CACHE_SIZE];
}

/* Runs from thread->pc until the frame above the newest entry frame ends. With no thread, it only returns the table of
 * handlers. */
const void *const *execute(struct thread *thread);

/* Gives the method its code. Runs no Java and does not collect. */
void translate(struct vm *vm, struct method *method);

/* Resolves what the current instruction names, fills in its operands and returns its operation. The instruction keeps
 * that operation unless a class is still being initialized. Returns DO_RESOLVE with an exception pending. */
enum operation quicken(struct thread *thread);

/* Brings a displaced selection back into the cache. Returns NULL if there is none. */
struct method *recall_selection(struct interpreter *interpreter, uint32_t class_id, uint32_t resolved_id);

/* Fills the cache for the current call, or throws. */
bool quicken_selection(struct thread *thread, const struct class *receiver, struct method *resolved);

/* The current instruction's work, for those that have no quick path. Each fails with an exception pending. */
struct object *new_lambda(struct thread *thread);
bool run_native(struct thread *thread, uint32_t *result);
const struct method *linker_target(struct thread *thread);
void throw_unrunnable(struct thread *thread);

/* Clears the state of a top frame that is about to return or be unwound: tells observers and frees its objects. */
void frame_finish(struct thread *thread);

/* Pops the top frame, leaving its caller at the call with the arguments gone. */
void frame_abandon(struct thread *thread);

/* Moves the thread to the handler of its pending exception, or else to the newest entry frame, and returns false. */
bool unwind(struct thread *thread);

#endif
