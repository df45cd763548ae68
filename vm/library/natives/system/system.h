/* The natives that reach the operating system: files, channels, processes, zlib, and StrictMath beside them. */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_SYSTEM_H
#define VM_LIBRARY_NATIVES_SYSTEM_SYSTEM_H

#include "vm/library/natives/native.h"

/* What to tell the user is unsupported, when a native of this JDK class is missing. */
const char *system_missing_feature(const struct class *class);

/* For the management beans. Runs no Java. */
void system_note_collection(struct vm *vm, const struct escapade_collection *collection);

void system_natives_destroy(struct vm *vm);

#endif
