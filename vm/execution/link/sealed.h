/* Which classes a sealed class or interface permits (JVMS 5.3.5). */
#ifndef VM_EXECUTION_LINK_SEALED_H
#define VM_EXECUTION_LINK_SEALED_H

#include "vm/ground/class.h"
#include "vm/ground/thread.h"

/* Returns false with IncompatibleClassChangeError pending if the direct supertype is sealed against the class. */
bool sealed_check(struct thread *thread, const struct class *class, const struct class *supertype);

#endif
