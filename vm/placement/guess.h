/* A first guess at where a frame's new object goes, from the instructions that follow. Objects that are made only once,
 * such as a collection's table, get no second trial, and all that they hold follows them to the heap. */
#ifndef VM_PLACEMENT_GUESS_H
#define VM_PLACEMENT_GUESS_H

#include "analysis/flow/flow.h"

enum guess { GUESS_STAYS, GUESS_RETURNED, GUESS_STORED_IN_RECEIVER };

/* For the result of an allocation or a call. A wrong guess costs an eviction at most. */
enum guess guess_destination(const struct flow *flow, uint32_t index);

#endif
