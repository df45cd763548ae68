/* What is counted for a class that may be unloaded is kept under a stand-in: a permanent record with only its names and
 * lines. All classes of one name share one, so the counts of any number of throwaway classes take bounded memory. */
#ifndef VM_GROUND_STAND_IN_H
#define VM_GROUND_STAND_IN_H

#include "vm/ground/group.h"

/* Each returns its argument if that is permanent. The method may be NULL. */
struct class *class_stand_in(struct class *class);
struct method *method_stand_in(struct method *method);

void stand_ins_destroy(struct vm *vm);

#endif
