/* Where a class's fields lie. */
#ifndef VM_EXECUTION_LINK_LAYOUT_H
#define VM_EXECUTION_LINK_LAYOUT_H

#include "vm/ground/class.h"
#include "vm/ground/vm.h"

/* Unused bytes between the fields of an instance. */
struct gap {
    uint32_t offset, size_bytes;
};

enum { GAP_LIMIT = 6 };

struct layout {
    uint32_t end;
    uint32_t last_field_end; /* before any padding */
    bool is_contended;
    uint32_t gap_count;
    struct gap gaps[GAP_LIMIT];
};

/* Creates the class's fields, and gives each its offset. */
void layout_fields(struct class *class);

#endif
