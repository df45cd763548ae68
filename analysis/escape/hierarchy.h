/* Classes and methods as the analysis sees them. Subtyping is decided by name: two classes that share one are taken
 * for each other, which only adds targets and flows, and needs no class to be loaded. */
#ifndef ANALYSIS_ESCAPE_HIERARCHY_H
#define ANALYSIS_ESCAPE_HIERARCHY_H

#include "analysis/escape/cause.h"
#include "analysis/escape/context.h"

struct subtype_list {
    struct escape_class *class;
    struct subtype_list *next;
};

/* The steps of summaries that are to be taken again when a class is loaded or becomes live. */
struct waiters {
    struct waiter *first;
    uint32_t generation;
};

/* Interned. */
struct class_name {
    const char *text;
    struct escape_class *shared; /* what the class path has under it */
    bool is_looked_up;
    struct subtype_list *live_subtypes; /* those that can have instances */
    struct dispatch *dispatches;        /* of the calls that name it */
    struct subtype_list *field_users;   /* without a run, the classes that name a field by this text */
    const struct subtype_list *package; /* for a text such as "java/util/"; see neighbours.h */
    struct waiters waiters;             /* for a class of this name to be loaded */
    struct waiters subtype_waiters;     /* for another live subtype */
    UT_hash_handle hh;
};

struct supertype {
    struct class_name *name;
    struct escape_class *class; /* NULL if it is missing */
};

enum method_model { MODEL_NONE, MODEL_LAMBDA, MODEL_CONCAT, MODEL_RECORD, MODEL_SWITCH, MODEL_ANY_TARGET };

struct escape_method {
    struct escape_class *class;     /* NULL for MODEL_ANY_TARGET */
    const struct member_info *info; /* NULL for a model */
    const char *name, *descriptor;
    enum method_model model;
    uint16_t call_site;        /* a model's InvokeDynamic constant in `class` */
    struct dispatch *dispatch; /* of MODEL_ANY_TARGET */
    bool has_foreign_linkage;  /* the models do not hold for its call sites */
    bool is_built, is_dumped, has_handle;
    const struct caller *callers; /* see callers_of */
    const struct body *body;      /* see body_of */
};

enum { METHOD_FILTER_WORDS = 4 };

enum link_state { CLASS_UNLINKED, CLASS_LINKING, CLASS_COMPLETE, CLASS_INCOMPLETE };

struct escape_class {
    struct class_name *name;
    const struct classfile *file; /* NULL for arrays and lambdas */
    const void *namespace;
    void *twin;                                  /* see escape_set_twin */
    uint64_t method_filter[METHOD_FILTER_WORDS]; /* see dispatch.c */
    enum link_state state;
    bool is_live, has_pinning;
    bool has_read_nest, has_read_calls, has_unreadable_calls; /* see neighbours.c and callers.c */
    bool is_input;                                            /* see escape_set_input */
    enum escape_cause pinning;                                /* see pinning.h */
    struct escape_class *super;
    struct supertype *supertypes; /* itself first */
    uint32_t supertype_count;
    struct escape_method **methods; /* each made on first use */
    struct waiters waiters;

    struct escape_method *lambda;            /* the one method of a lambda's class */
    struct escape_class **lambdas;           /* by InvokeDynamic constant */
    struct escape_class *proxy_of;           /* the lambda's class that the machine wrote this one for */
    struct escape_field *fields;             /* see field.h */
    const struct class_set **stored_classes; /* by field; see stores.h */
    const struct subtype_list *nest;         /* see neighbours.h */
};

struct class_name *hierarchy_name(struct escape *escape, const char *text);

/* The class that a name means in the code of `from`, or on the class path for NULL; linked. NULL if unknown. */
struct escape_class *hierarchy_find(struct escape *escape, struct escape_class *from, struct class_name *name);

/* Likewise for the type that a descriptor starts with. NULL for a primitive or an array. */
struct escape_class *hierarchy_find_described(struct escape *escape, struct escape_class *from, const char *type);

/* Finds the supertypes. A class is incomplete if some are missing. */
void hierarchy_link(struct escape *escape, struct escape_class *class);

/* A linked class with no class file that extends Object. */
struct escape_class *hierarchy_invent(struct escape *escape, struct escape_class *host, struct class_name *name,
                                      const char *const *interfaces, size_t interface_count);

struct escape_method *hierarchy_method(struct escape *escape, struct escape_class *class,
                                       const struct member_info *info);

/* By its place in the class file. Links the class. */
struct escape_method *hierarchy_method_at(struct escape *escape, struct escape_class *class, unsigned index);

/* NULL unless the class is known to have it. */
const struct supertype *hierarchy_supertype(const struct escape_class *class, const struct class_name *name);

/* An order that does not depend on when classes were met. */
int hierarchy_compare(const struct escape_class *first, const struct escape_class *second);

/* False only if a cast of an instance of `class` to `type` must fail. */
bool hierarchy_may_cast(const struct escape_class *class, const struct class_name *type);

static inline bool hierarchy_is_array(const struct escape_class *class)
{
    return class->name->text[0] == '[';
}

/* Whether the code of `from` that needs the class is left aside until the class is live. Most of the library that the
 * library can call never runs. The program's own calls are always followed, so that their first use evicts nothing. */
bool hierarchy_is_dormant(const struct escape *escape, const struct escape_class *from,
                          const struct escape_class *class);

#endif
