/* Linkage of invokedynamic, method handles and their constants. Unless it says otherwise, a function may run Java and
 * collect, and fails with an exception pending. */
#ifndef VM_EXECUTION_INVOKE_INVOKE_H
#define VM_EXECUTION_INVOKE_INVOKE_H

#include "vm/ground/handle.h"
#include "vm/ground/value.h"

enum linkage_kind {
    LINKAGE_CALL,     /* call `method` with the operands, then with `appendix` if its slot is not NULL */
    LINKAGE_LAMBDA,   /* allocate `lambda_class` and store the operands in its fields, in order */
    LINKAGE_CONSTANT, /* push `appendix`, a `lambda_class`; there are no operands */
};

/* The class of the method or lambda is initialized. */
struct linkage {
    enum linkage_kind kind;
    struct method *method;
    struct class *lambda_class;
    struct global appendix;
    bool is_direct; /* made by analysis/synthetic, so no method handle sees the operands */
};

void invoke_destroy(struct vm *vm);

/* Drops the call sites of doomed classes. Does nothing else. */
void invoke_forget_doomed(struct vm *vm);

/* Links one invokedynamic instruction. Its result or error is remembered. */
const struct linkage *invoke_link_dynamic(struct thread *thread, struct method *caller, uint32_t bci);

/* The linkage of that instruction, or NULL if it has none yet. Does nothing else. */
const struct linkage *invoke_linkage_of(const struct vm *vm, const struct method *caller, uint32_t bci);

/* Does nothing else. */
bool invoke_is_polymorphic(const struct method *method);

/* Links a call of a signature-polymorphic method. For invokeBasic and the linkTo methods, the method to call has the
 * call's own descriptor, no bytecode, and its `linker` set. */
const struct linkage *invoke_link_polymorphic(struct thread *thread, struct class *from, uint16_t index,
                                              struct method *resolved);

/* Where such a method goes on to. `first` and `last` are the call's first and last arguments, where they are
 * references. Collects only when it fails. */
struct method *invoke_linker_target(struct thread *thread, enum method_linker linker, struct object *first,
                                    struct object *last);

/* Computes a MethodType, MethodHandle or Dynamic constant for resolve_constant. */
bool invoke_constant(struct thread *thread, struct class *from, uint16_t index, union value *value);

#endif
