/* Searches of a class's members by name. */
#ifndef VM_EXECUTION_LINK_MEMBER_H
#define VM_EXECUTION_LINK_MEMBER_H

#include "vm/ground/class.h"
#include "vm/ground/vm.h"

/* Open addressing by name hash. A slot holds a member's position plus one. */
struct member_index {
    uint32_t mask;
    uint32_t *slots; /* NULL when there are few enough members to scan */
};

uint32_t member_hash(const char *name);

/* Prepares the searches below, once the class has its fields and methods. */
void members_index(struct class *class);

/* These search one class alone. `hash` is member_hash(name). */
struct method *member_declared_method(const struct class *class, uint32_t hash, const char *name,
                                      const char *descriptor);

/* Among the superinterfaces' maximally specific methods (JVMS 5.4.3.3). */
struct inherited {
    struct method *any;
    struct method *concrete, *rival; /* the first two that are not abstract */
};

struct inherited member_inherited(const struct class *class, const char *name, const char *descriptor);

#endif
