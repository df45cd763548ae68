/* What the linker keeps for each class loader: the names that it knows, its packages and its modules. */
#ifndef VM_EXECUTION_LINK_LOADER_H
#define VM_EXECUTION_LINK_LOADER_H

#include "vm/ground/group.h"
#include "vm/ground/handle.h"

/* What a name means to one loader. Loader constraints join bindings into sets that must agree (JVMS 5.3.4). */
struct binding {
    const char *name;
    const struct loader *loader;
    struct class *class;    /* NULL until the loader has loaded it */
    struct binding *leader; /* NULL for the leader of a set */
    struct class *agreed;   /* in a leader: the class that any of its set has loaded */
    UT_hash_handle hh;
};

/* Its links are from malloc, since either end may be unloaded first. */
struct module_list {
    struct module *module;
    struct module_list *next;
};

struct module {
    struct loader *loader;
    const char *name, *version; /* each may be NULL */
    struct global object;
    bool is_open, reads_all_unnamed;
    struct module_list *reads;
    struct module *next; /* of its loader, after the unnamed one */
};

/* A run-time package: two classes are in the same one when they point to the same record. */
struct package {
    const char *name; /* internal form */
    struct module *module;
    const char *image_module; /* where the JDK's image has it, once a class has come from there */
    const char *boot_entry;   /* likewise, the folder or jar of -Xbootclasspath/a */
    bool exported_to_all, exported_to_unnamed;
    struct module_list *exported_to;
    struct class *classes; /* chained by next_in_package */
    UT_hash_handle hh;
};

enum loader_kind {
    LOADER_USER,
    LOADER_BOOT,
    LOADER_BUILT_IN,   /* the platform and application loaders */
    LOADER_REFLECTION, /* holds one accessor that the library generated */
};

struct loader {
    struct linker *linker;
    struct class_group *group;
    enum loader_kind kind;
    struct global object;
    struct binding *bindings;
    struct package *packages;
    struct module unnamed;
    struct loader *next;
};

struct loader *loader_create(struct vm *vm, enum loader_kind kind);

/* Frees what is not in its group's pool. */
void loader_destroy(struct loader *loader);
void modules_destroy(struct loader *loader);

/* For a loader that stays: drop what it knows of the doomed ones. */
void constraints_forget_doomed(struct loader *loader);
void modules_forget_doomed(struct loader *loader);
struct binding *loader_binding(struct loader *loader, const char *name);
struct package *loader_package(struct loader *loader, const char *name, size_t length);
struct package *loader_package_of(struct loader *loader, const char *class_name);

/* As HotSpot's messages name a loader: 'app', or its class and identity. */
const char *loader_label(struct thread *thread, struct pool *pool, const struct loader *loader);

/* Records that the binding's loader has loaded the class, unless a constraint forbids it. */
bool constraint_bind(struct thread *thread, const struct loader *loader, struct binding *binding, struct class *class);

/* These impose the constraints of a reference to a member, and of a class's overriding methods (JVMS 5.4.2). */
bool constraint_field(struct thread *thread, const struct class *from, const struct field *field);
bool constraint_method(struct thread *thread, const struct class *from, const struct method *method);
bool constraint_overrides(struct thread *thread, const struct class *class);

bool module_reads(const struct vm *vm, const struct module *from, const struct module *to);
bool package_is_exported(const struct package *package, const struct module *to);

#endif
