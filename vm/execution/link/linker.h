/* The linker's own state, and the steps by which it builds a class. */
#ifndef VM_EXECUTION_LINK_LINKER_H
#define VM_EXECUTION_LINK_LINKER_H

#include "vm/execution/link/access.h"
#include "vm/execution/link/layout.h"
#include "vm/execution/link/link.h"
#include "vm/execution/link/loader.h"
#include "vm/execution/link/member.h"
#include "vm/execution/link/module.h"
#include "vm/execution/link/unload.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/exception.h"

#define LINKAGE_ERROR "java/lang/LinkageError"
#define INCOMPATIBLE_CHANGE "java/lang/IncompatibleClassChangeError"
#define ILLEGAL_ACCESS "java/lang/IllegalAccessError"
#define NO_CLASS_DEFINITION "java/lang/NoClassDefFoundError"

/* A pool that is freed at the end of the block. */
#define SCRATCH_POOL(name) __attribute__((cleanup(pool_free))) struct pool name = {0}

struct class_details {
    struct package *package;
    struct class *next_in_package;
    struct class *nest_host;  /* NULL until known */
    const char *nest_fault;   /* why the host that it names was rejected, or NULL */
    struct class *privileged; /* the class whose access rights it has: itself, or a synthetic class's host */
    uint32_t visit;           /* equals linker->visit once the current traversal has seen it */
    bool is_trusted;          /* needs neither verification nor access checks */
    bool has_default_methods;
    bool defaults_initialized; /* of an interface: those with default methods at or above it are initialized */
    bool is_awaited;           /* another thread has waited for its initializer */
    struct layout layout;
    struct member_index field_index, method_index;
    uint32_t *resolutions; /* see resolve.c */
    const struct thread *initializer;
    struct global failure; /* what later uses of a class that failed to initialize give as their cause */
};

/* A class whose supertypes are being loaded. It lives on the C stack. */
struct underway {
    const struct thread *thread;
    const struct loader *loader;
    const char *name;
    struct underway *next;
};

/* Offsets of the fields that the machine reads and writes. */
struct link_offsets {
    uint32_t mirror_class, mirror_module, mirror_loader, mirror_component, mirror_domain, mirror_data;
    uint32_t mirror_modifiers, mirror_primitive; /* 0 where natives answer for them */
    uint32_t loader_group, loader_module, loader_label, loader_locks, loader_parent;
    uint32_t module_record, module_loader, module_name;
};

/* A ring of the methods that have their flows. */
struct kept_flows {
    struct method *methods[KEPT_FLOWS];
    size_t built;
};

struct parsed_file {
    struct classfile *file;
    const struct class_group *group;
};

struct linker {
    struct vm *vm;
    struct escapade_error *start_error; /* set until link_start ends, since nothing can be thrown before then */
    struct loader *boot, *loaders;
    struct boot_path *boot_path;
    struct module *java_base; /* NULL until the library defines it */
    struct class *first, *last;
    struct class *primitives['Z' + 1];
    struct underway *underway;
    struct link_offsets offsets;
    UT_array files; /* of struct parsed_file */
    struct metadata_budget budget;
    struct kept_flows flows;
    uint32_t visit;
    uint32_t image_class_count;
    uint64_t hidden_count;
};

static inline void linking_scope_end(struct thread *const *thread)
{
    (*thread)->linking_depth--;
}

/* Raises linking_depth to the end of the block. */
#define LINKING_SCOPE(owner)                                                            \
    __attribute__((cleanup(linking_scope_end))) struct thread *const linking = (owner); \
    linking->linking_depth++

/* Throws StackOverflowError when there is too little C stack to follow one more supertype. */
bool link_has_stack(struct thread *thread);

/* Throws the LinkageError that stands for an error of the class file reader or the verifier. */
void link_throw(struct thread *thread, const char *class_name, const struct escapade_error *error);

/* Gives the class its details, its place among its supertypes, and a copy of its superclass's vtable. */
struct class *class_create(struct class_group *group, struct loader *loader, struct class *super,
                           uint32_t vtable_length);
void class_enter_display(struct class *class);
void class_collect_interfaces(struct vm *vm, struct class *class);

/* Adds the class to the machine's list, and to its package's if it lasts as long. It must have its mirror, if mirrors
 * exist yet. */
void class_register(struct vm *vm, struct class *class);
struct class *class_create_primitive(struct thread *thread, enum java_type type);

bool mirror_create(struct thread *thread, struct class *class);
void mirror_update_module(struct thread *thread, const struct class *class);

/* An upper bound, for a class that has yet to be created. */
uint32_t vtable_capacity(const struct classfile *file, const struct class *super);
bool vtable_fill(struct thread *thread, struct class *class);

void flows_forget_doomed(struct kept_flows *kept);
void flows_destroy(struct kept_flows *kept);

#endif
