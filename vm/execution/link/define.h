/* The ways in which the class library finds and defines classes. All may run Java and collect. */
#ifndef VM_EXECUTION_LINK_DEFINE_H
#define VM_EXECUTION_LINK_DEFINE_H

#include "vm/execution/link/link.h"
#include "vm/ground/handle.h"

struct definition {
    struct loader *loader;
    const char *name;         /* the name expected, or NULL; for a hidden class, the name to give it */
    struct bytes bytes;       /* read before anything can collect */
    const char *image_module; /* set only when the bytes lie in the JDK's image, or patch a module of the boot loader */
    const char *source;       /* where the bytes came from, or NULL */
    bool is_from_boot_path;
    struct handle protection_domain, class_data; /* each may be zeroed */
    struct class *lookup;                        /* for a hidden class, the class that it is made for */
    bool is_hidden, is_nestmate;
    bool is_strong;                  /* a hidden class that lasts as long as its loader */
    struct method *call_site_method; /* with the bci, for class_define_synthetic */
    uint32_t call_site_bci;
};

/* JVMS 5.3.5. Returns NULL with an exception pending. Nothing keeps a hidden class yet, unless it is strong. */
struct class *class_define(struct thread *thread, const struct definition *definition);

/* If one of the JDK's own loaders is defining a class exactly as the image has it, points the definition there. */
void definition_prefer_image(const struct vm *vm, struct definition *definition);

/* As class_load, but an absent class gives NULL with either nothing pending or what the loader threw. */
struct class *class_look_up(struct thread *thread, struct loader *loader, const char *name);

#endif
