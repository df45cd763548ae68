/* A first guess at where a frame's new object goes, from the instructions that follow. Objects that are made only once,
 * such as a collection's table, get no second trial, and all that they hold follows them to the heap. */
#ifndef VM_PLACEMENT_GUESS_H
#define VM_PLACEMENT_GUESS_H

#include "vm/interpreter/code.h"

enum guess { GUESS_STAYS, GUESS_RETURNED, GUESS_STORED_IN_RECEIVER };

/* Guesses for the result of each allocation and call, while the flow is at hand. A wrong guess costs an eviction at
 * most. */
void guess_destinations(const struct code *code, const struct flow *flow);

#endif
