/* Bounds the memory of classes. See vm/ground/group.h. */
#ifndef VM_EXECUTION_LINK_UNLOAD_H
#define VM_EXECUTION_LINK_UNLOAD_H

#include "vm/ground/thread.h"

/* All of it follows from what the program defines, and none from when the heap fills. So the collections that it
 * causes come at the same points in every mode. */
struct metadata_budget {
    uint64_t live_bytes, live_mortal_bytes; /* after the last of those collections */
    uint64_t loaded_bytes, mortal_bytes;    /* the totals of vm->groups at that time */
};

/* Collects and frees unloaded classes, if metadata has grown enough. Runs no Java. */
void unload_if_due(struct thread *thread);

/* Likewise, and throws OutOfMemoryError if there is still no room for another class. Boot always has room. */
bool unload_make_room(struct thread *thread);

#endif
