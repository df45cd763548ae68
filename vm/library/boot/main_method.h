/* Which method starts a program (JLS 12.1.4). */
#ifndef VM_LIBRARY_BOOT_MAIN_METHOD_H
#define VM_LIBRARY_BOOT_MAIN_METHOD_H

#include "vm/ground/class.h"
#include "vm/ground/handle.h"

/* Ends the run if the class has none that can be called. */
struct method *main_method_find(struct thread *thread, struct class *class);

/* The class must be initialized. An uncaught exception is left pending. */
void main_method_call(struct thread *thread, struct class *class, struct method *main, struct handle arguments);

#endif
