/* Why a site's present contexts have placed its objects as they have. The words last until classes are freed. */
#ifndef VM_POLICY_DECIDE_REASONS_H
#define VM_POLICY_DECIDE_REASONS_H

#include "vm/ground/site.h"

struct reason {
    const char *kind, *text;
    bool is_unproved;
    const struct escapade_step *path;
    size_t path_length;
    bool is_own; /* on the stack: in the allocating frame */
};

struct reason reasons_of_heap_bytes(struct vm *vm, struct site *site);
struct reason reasons_of_stack_bytes(struct vm *vm, struct site *site);

/* The same for the objects that one context has decided. */
struct reason reasons_of_declining(struct vm *vm, struct context *context);
struct reason reasons_of_placing(struct vm *vm, struct context *context);

#endif
