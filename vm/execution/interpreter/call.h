/* Calls from C into Java. Arguments are one value a parameter, the receiver first; they are rooted before anything
 * can collect. A call may collect, must not begin with an exception pending, and may end with one. */
#ifndef VM_EXECUTION_INTERPRETER_CALL_H
#define VM_EXECUTION_INTERPRETER_CALL_H

#include "vm/ground/class.h"
#include "vm/ground/value.h"

struct vm;

#define ARGUMENTS(...) ((const union value[]){__VA_ARGS__})

/* Sets vm->unprepared_entry. */
void interpreter_create(struct vm *vm);
void interpreter_destroy(struct vm *vm);

/* Empties the cache of the methods that calls have selected. */
void interpreter_forget_selections(struct vm *vm);

/* Runs exactly this method. Its class must be initialized. */
union value call_method(struct thread *thread, struct method *method, const union value *arguments);

/* These find the method by name, or throw NoSuchMethodError. call_static takes a boot class and initializes it. */
union value call_virtual(struct thread *thread, const char *name, const char *descriptor, const union value *arguments);
union value call_static(struct thread *thread, const char *class_name, const char *name, const char *descriptor,
                        const union value *arguments);

/* Initializes the class, allocates an instance and runs a constructor. The arguments leave out the receiver. */
struct object *call_constructor(struct thread *thread, struct class *class, const char *descriptor,
                                const union value *arguments);

/* Goes on with a call whose C frames are gone. It was at a native or a monitorenter, which is now done or has thrown.
 */
void call_resume(struct thread *thread);

#endif
