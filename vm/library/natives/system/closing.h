/* Closing descriptors. A read or write in the kernel keeps its file open, so on HotSpot one that is under way on a
 * stream ends as if nothing had been closed. Here it waits outside the kernel, so the close is put off until it ends.
 */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_CLOSING_H
#define VM_LIBRARY_NATIVES_SYSTEM_CLOSING_H

#include "vm/ground/vm.h"

/* Lives on the C stack of the thread that reads or writes. */
struct descriptor_use {
    int descriptor;
    struct vm *vm; /* NULL until the use keeps the descriptor open */
    bool owes_close;
    struct descriptor_use *next;
};

#define DESCRIPTOR_USE __attribute__((cleanup(closing_end_use))) struct descriptor_use

/* Call it before other threads may run. */
void closing_keep_open(struct vm *vm, struct descriptor_use *use);
void closing_end_use(struct descriptor_use *use);

/* Returns -1 with errno set if it fails. */
int closing_close(struct vm *vm, int descriptor);

/* Lets go of a channel's file but keeps its number taken, until the threads that use it have left. They find it at its
 * end. Returns -1 with errno set if it fails, which it cannot for lack of descriptors after closing_prepare. May
 * collect. */
int closing_begin(struct thread *thread, int descriptor);
bool closing_prepare(struct vm *vm);

/* Does the waiting that SO_LINGER asks of a close, while the other threads run: one may be the reader. May collect. */
void closing_linger(struct thread *thread, int descriptor);

#endif
