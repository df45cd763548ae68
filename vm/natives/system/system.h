/* The natives that reach the operating system: files, channels, processes, zlib, and StrictMath beside them. */
#ifndef VM_NATIVES_SYSTEM_SYSTEM_H
#define VM_NATIVES_SYSTEM_SYSTEM_H

struct vm;

void system_natives_destroy(struct vm *vm);

#endif
