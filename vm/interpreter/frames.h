/* A thread's Java stack, as the rest of the machine sees it. */
#ifndef VM_INTERPRETER_FRAMES_H
#define VM_INTERPRETER_FRAMES_H

#include "vm/link/class.h"
#include "vm/thread/thread.h"

/* Returns false when the memory cannot be had. frames_destroy also releases the thread's region. */
bool frames_create(struct thread *thread, size_t stack_bytes);
void frames_destroy(struct thread *thread);

/* Walks from the top, natives and hidden methods included:
 *     for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at)) */
struct frame_cursor {
    struct method *method;
    struct frame *frame;
    const struct insn *pc;
};

struct frame_cursor frames_top(const struct thread *thread);
void frames_next(struct frame_cursor *cursor);

/* 0 in a native method. */
uint32_t frames_bci(const struct frame_cursor *cursor);

/* Embed it in a struct to give it state. */
struct root_visitor {
    void (*visit)(struct root_visitor *visitor, jref *slot);
};

/* Visits each slot of the thread's frames that is a root and not null, once. */
void frames_visit_roots(const struct thread *thread, struct root_visitor *visitor);

/* Likewise, for the frames from `oldest` up. */
void frames_visit_roots_from(const struct thread *thread, const struct frame *oldest, struct root_visitor *visitor);

#endif
