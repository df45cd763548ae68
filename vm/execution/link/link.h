/* Loading, linking, resolution and initialization (JVMS 5). Unless it says otherwise, a function that takes a thread
 * may run Java and collect, and fails by returning NULL or false with an exception pending. */
#ifndef VM_EXECUTION_LINK_LINK_H
#define VM_EXECUTION_LINK_LINK_H

#include "analysis/classfile/opcodes.h"
#include "vm/ground/class.h"
#include "vm/ground/code.h"
#include "vm/ground/value.h"

struct pool;
struct vm;

/* Does not collect. */
struct class *class_of_mirror(const struct thread *thread, const struct object *mirror);

/* These search the class, then its supertypes as JVMS 5.4.3 does, and return NULL without throwing. A NULL
 * descriptor matches any. */
struct method *class_find_method(const struct class *class, const char *name, const char *descriptor);
struct field *class_find_field(const struct class *class, const char *name, const char *descriptor);

/* The offset of a field of the library; the run ends if it is missing. The highest superclass that declares the name
 * counts, since a program's subclass may use it again. */
uint32_t class_field_offset(const struct class *class, const char *name);
/* Of an instance field that only some JDKs have, or 0. */
uint32_t class_optional_offset(const struct class *class, const char *name);

/* Built on demand, and valid until KEPT_FLOWS others have been: do not hold it while Java runs. Returns NULL and fills
 * *error for bad code. Runs no Java and does not collect. */
const struct flow *method_flow(struct method *method, struct escapade_error *error);

/* The flow that the code was translated from, or NULL if it runs no bytecode. See method_flow. */
static inline const struct flow *code_flow(const struct method *method)
{
    struct escapade_error error;
    return method->code->has_bytecode ? method_flow((struct method *)method, &error) : NULL;
}

/* Loads the first classes, fills vm->known and makes their mirrors. Runs no Java. */
bool link_start(struct thread *thread, struct escapade_error *error);
void link_destroy(struct vm *vm);

/* The record of a ClassLoader object, or of the boot loader for NULL. Neither collects. */
struct loader *loader_of(struct thread *thread, struct object *class_loader);
struct object *loader_object(const struct loader *loader);
/* Whether it is the boot, the platform or the application loader. */
bool loader_is_built_in(const struct loader *loader);

/* Names are in internal form, and may be array descriptors. A missing class is a NoClassDefFoundError. */
struct class *class_load(struct thread *thread, struct loader *loader, const char *name);
struct class *class_load_boot(struct thread *thread, const char *name);

/* The class of the one type that starts at `descriptor`, primitives and void included. */
struct class *class_load_type(struct thread *thread, struct loader *loader, const char *descriptor);
struct class *class_array_of(struct thread *thread, struct class *component);
struct class *class_primitive(const struct vm *vm, enum java_type type);

/* What the loader has already defined or been told, or NULL. Loads nothing. */
struct class *class_find_loaded(const struct vm *vm, const struct loader *loader, const char *name);

/* All classes in the order of loading, chained by next_loaded. Unloaded ones stay until they are freed. */
struct class *classes_first(const struct vm *vm);

/* Defines a hidden nestmate of `host` from a class file that the machine wrote. It is not verified, and its references
 * are resolved with the access rights of the host. The bytes are copied. It lasts as long as the invokedynamic that it
 * serves. */
struct class *class_define_synthetic(struct thread *thread, struct class *host, struct bytes class_file,
                                     struct method *caller, uint32_t bci);

/* Verifies the class and its supertypes. */
bool class_link(struct thread *thread, struct class *class);

/* JVMS 5.5. Also succeeds while this thread is running the initializer. */
bool class_initialize(struct thread *thread, struct class *class);

/* Loads a boot class and initializes it. */
struct class *class_initialize_boot(struct thread *thread, const char *name);

/* Constant pool resolution, with access checks. Results and errors are remembered. A signature-polymorphic reference
 * resolves to the declared native method. */
struct class *resolve_class(struct thread *thread, struct class *from, uint16_t index);
struct field *resolve_field(struct thread *thread, struct class *from, uint16_t index);
struct method *resolve_method(struct thread *thread, struct class *from, uint16_t index);

/* As resolve_method, for an invoke instruction: the method must also be static for invokestatic, and for no other. */
struct method *resolve_call(struct thread *thread, struct class *from, uint16_t index, enum opcode opcode);

/* Any loadable constant. A reference is kept in a global; method types, handles and dynamic constants come from
 * vm/execution/invoke. */
bool resolve_constant(struct thread *thread, struct class *from, uint16_t index, union value *value);

/* Whether the entry has been resolved with success. Does nothing else. */
bool resolve_is_done(const struct class *from, uint16_t index);

/* Resolution by name, for method handles. With `from` NULL, access is not checked. */
struct field *resolve_field_named(struct thread *thread, struct class *from, struct class *class, const char *name,
                                  const char *descriptor);
struct method *resolve_method_named(struct thread *thread, struct class *from, struct class *class, const char *name,
                                    const char *descriptor);

/* The method that invokevirtual or invokeinterface runs for a receiver class (JVMS 5.4.6), or the error. */
struct method *select_method(struct thread *thread, const struct class *receiver, struct method *resolved);

/* Likewise, but returns NULL in place of throwing, and does not collect. */
struct method *select_method_quietly(const struct class *receiver, struct method *resolved);

/* The method that invokespecial runs, when `from` names it as a member of `named`. */
struct method *select_special(struct thread *thread, struct class *from, struct class *named, struct method *resolved);

/* Throws the AbstractMethodError or IncompatibleClassChangeError for a call that reached a method with no code. */
void throw_abstract_method(struct thread *thread, const struct class *receiver, struct method *method);

/* NULL for a boot class. Does not collect. */
struct object *class_protection_domain(const struct vm *vm, const struct class *class);

/* To and from java.lang.reflect's Method, Constructor and Field. These do not collect. */
struct method *method_of_reflected(struct thread *thread, const struct object *executable);
struct field *field_of_reflected(struct thread *thread, const struct object *field);

/* Whether a JDK member carries an annotation, given by its descriptor. */
bool member_has_annotation(const struct class *class, const struct member_info *info, const char *descriptor);

bool method_is_caller_sensitive(const struct method *method);

/* NULL for an unnamed module, and for no version. */
const char *class_module_name(const struct class *class);
const char *class_module_version(const struct class *class);

/* As HotSpot's messages spell one: void a.B.m(int, java.lang.String). */
const char *method_describe(struct pool *pool, const struct method *method);

/* "A and B are in unnamed module of loader 'app'", as HotSpot explains a failed cast. The caller frees it. */
char *classes_describe_origins(struct thread *thread, const struct class *first, const struct class *second);

#endif
