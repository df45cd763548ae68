/* Starts the class library and then the program. library.c has the order of boot and the slots of the platform's
 * properties, and needs_17.c the library's private members that the machine uses. */
#ifndef VM_LIBRARY_BOOT_BOOT_H
#define VM_LIBRARY_BOOT_BOOT_H

#include "analysis/classpath/jdk.h"
#include "vm/ground/handle.h"

/* Fails for a JDK whose class library this machine cannot boot. */
bool boot_supports(const struct jdk *jdk, struct escapade_error *error);
/* Of a supported JDK. */
struct dialect boot_dialect(const struct jdk *jdk);

/* These run on the main thread, in this order. A failure ends the run with ESCAPADE_NOT_STARTED. */
void boot_library(struct thread *thread);
_Noreturn void boot_launch(struct thread *thread);

/* Prints what options.queries asks for. May leave an exception pending. */
void boot_answer_queries(struct thread *thread);

/* Gives the running thread a Thread object in the main group. Fails with an exception pending. */
bool boot_attach_thread(struct thread *thread, const char *name);

/* Applies a manifest's Add-Opens or Add-Exports. May leave an exception pending. */
void boot_grant_access(struct thread *thread, const char *packages, bool is_open);

/* Runs the shutdown hooks and drops any exception. */
void boot_shut_down(struct thread *thread);

/* Runs them and ends the run, as System.exit does. Returns only with an exception pending. */
void boot_exit(struct thread *thread);

/* Starts the program's handler of a signal, from a thread that has no Thread object. False for lack of memory. */
bool boot_dispatch_signal(struct thread *thread, int signal_number);

/* The String[]s from which System's properties are made. They may collect, and fail with an exception pending. */
struct object *boot_vm_properties(struct thread *thread);
struct object *boot_platform_properties(struct thread *thread);

#endif
