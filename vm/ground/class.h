/* Loaded classes and their members. They live in the metadata space, for as long as their group does. */
#ifndef VM_GROUND_CLASS_H
#define VM_GROUND_CLASS_H

#include "analysis/classfile/classfile.h"
#include "analysis/classfile/descriptor.h"
#include "escapade/vm.h"
#include "vm/ground/space.h"

struct object;
struct thread;

enum class_kind { CLASS_INSTANCE, CLASS_ARRAY, CLASS_PRIMITIVE };
enum class_state { CLASS_LOADED, CLASS_LINKED, CLASS_INITIALIZING, CLASS_INITIALIZED, CLASS_FAILED };
enum reference_strength { NOT_A_REFERENCE, REFERENCE_SOFT, REFERENCE_WEAK, REFERENCE_FINAL, REFERENCE_PHANTOM };

/* The signature-polymorphic methods that the interpreter itself runs. */
enum method_linker {
    LINKER_NONE,
    LINKER_INVOKE_BASIC,
    LINKER_TO_STATIC,
    LINKER_TO_SPECIAL,
    LINKER_TO_VIRTUAL,
    LINKER_TO_INTERFACE,
};

enum { CLASS_DISPLAY_SIZE = 8, NO_VTABLE_INDEX = -1, KEPT_FLOWS = 128 };

struct field {
    struct class *class;
    const struct member_info *info; /* NULL if the machine injected it */
    const char *name, *descriptor;
    uint16_t access;
    enum java_type type;
    uint32_t offset; /* in the instance, or for a static in vm->statics */
    uint32_t name_hash;
};

struct method {
    const struct insn *entry;  /* starts as vm->unprepared_entry; the interpreter's from then on */
    const void *machine_entry; /* for calls from compiled code; starts as vm->uncompiled_entry */
    struct code *code;         /* the interpreter's; NULL until first called */
    struct class *class;
    const struct member_info *info;
    const char *name, *descriptor;
    struct flow *flow;       /* see method_flow */
    struct method *stand_in; /* see stand_in.h */
    uint16_t access;
    uint16_t argument_slots; /* with the receiver */
    int32_t vtable_index;    /* NO_VTABLE_INDEX for static, private and interface methods, and constructors */
    enum java_type result;
    enum method_linker linker;
    uint32_t name_hash;
    bool is_hidden;
};

struct class
{
    enum class_kind kind;
    enum java_type element_type; /* of an array; otherwise TYPE_VOID */
    uint32_t element_shift;      /* log2 of an array element's size */
    uint32_t instance_size_bytes;
    uint32_t ref_count;
    const uint32_t *ref_offsets; /* inherited fields included */
    enum reference_strength strength;
    bool keeps_classes; /* an instance may lead to a group that can be unloaded */
    bool has_finalizer;
    bool is_hidden;

    /* A class at depth d below Object is display[d] in all its subclasses. Interfaces, arrays of references and
     * deeper classes have display_index CLASS_DISPLAY_SIZE, where every class holds 0. */
    uint32_t display_index;
    uint32_t display[CLASS_DISPLAY_SIZE + 1];
    uint32_t recent_supertypes[2]; /* a cache for the others, kept by class_is_subtype_slowly */

    enum class_state state;
    uint16_t access;
    uint16_t modifiers;            /* Class.getModifiers with ACC_SUPER added; 0 until asked for */
    enum java_type primitive_type; /* TYPE_REFERENCE unless kind is CLASS_PRIMITIVE */
    const char *name;              /* internal form; a descriptor for an array; a keyword for a primitive */
    const char *java_name;
    bool in_library;
    const struct classfile *file; /* NULL for arrays and primitives */
    struct loader *loader;        /* never NULL */
    struct class_group *group;
    struct class *stand_in; /* see stand_in.h */
    struct class *super;
    struct class **interfaces; /* the direct ones */
    struct class **all_interfaces;
    uint32_t interface_count, all_interface_count, field_count, method_count, vtable_length;
    struct field *fields;   /* in class file order, then injected ones */
    struct method *methods; /* in class file order */
    struct class *component, *array_class;
    jref *mirror;
    struct method *call_site_method; /* with the bci, the invokedynamic that a synthetic class serves; else NULL */
    uint32_t call_site_bci;
    struct class *next_loaded;     /* see classes_first */
    struct escape_class *analysed; /* private to vm/policy/decide; NULL until the analysis is shown the class */
    struct class_details *details; /* private to vm/execution/link */
    struct method *vtable[];       /* abstract methods may stand here; calling one throws */
};

static inline uint32_t class_id(const struct class *class)
{
    return space_offset_of(class);
}

bool class_is_subtype_slowly(const struct class *class, const struct class *supertype);

static inline bool class_is_subtype(const struct class *class, const struct class *supertype)
{
    uint32_t id = class_id(supertype);
    if (class->display[supertype->display_index] == id)
        return true;
    if (supertype->display_index != CLASS_DISPLAY_SIZE)
        return false;
    return class->recent_supertypes[0] == id || class->recent_supertypes[1] == id ||
           class_is_subtype_slowly(class, supertype);
}

static inline bool class_is_interface(const struct class *class)
{
    return (class->access & ACC_INTERFACE) != 0;
}

/* Every class has its java.lang.Class from the moment that it is visible. Does not collect. */
static inline struct object *class_mirror(const struct class *class)
{
    return (struct object *)(space_base_of(class) + ((size_t) * class->mirror << REF_SHIFT));
}

/* As Class.getName spells it. Lasts as long as the class. */
static inline const char *class_java_name(const struct class *class)
{
    return class->java_name;
}

/* Whether the class comes from the JDK's image, or was generated for one that does. */
static inline bool class_in_library(const struct class *class)
{
    return class->in_library;
}

/* Hidden from stack traces: marked @Hidden in the JDK, or declared by a hidden class. */
static inline bool method_is_hidden(const struct method *method)
{
    return method->is_hidden;
}

/* For a method of a synthetic class, the invokedynamic that it serves. `method` may be NULL. */
struct escapade_location method_location(const struct method *method, uint32_t bci);

/* One that outlasts the class. */
struct escapade_location location_copy(struct pool *pool, struct escapade_location location);

#endif
