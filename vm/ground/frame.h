/* A thread's Java stack. */
#ifndef VM_GROUND_FRAME_H
#define VM_GROUND_FRAME_H

#include "vm/ground/code.h"
#include "vm/ground/object.h"
#include "vm/ground/thread.h"

/* Frames grow upward, so a lower address is an older frame. Where C calls Java there is an entry frame, which has no
 * method. */
struct frame {
    const struct insn *return_pc; /* the call, in the caller */
    struct frame *caller;
    union {
        struct {
            uint32_t method_id;
            union {
                struct {
                    uint16_t arena; /* the index of its first arena, or 0 */
                    bool is_observed;
                    bool is_milestone : 1;       /* for the placer's long walks */
                    bool predates_unloading : 1; /* so it may have run code that the analysis has forgotten */
                    bool returns_to_compiled : 1;
                };
                uint32_t state; /* 0 when a return has nothing else to do */
            };
        };
        uint64_t method_id_and_state;
    };
    const void *resume; /* with returns_to_compiled, the machine code that goes on with the caller */
    uint32_t slots[];
};

/* The class of a stable parameter, or 0 for null. Once such a parameter is dead, the collector leaves its class's id
 * in the slot, as a reference below the heap. */
static inline uint32_t frame_parameter_class_id(char *base, const struct frame *frame, unsigned slot)
{
    jref ref = frame->slots[slot];
    return ref >= FIRST_HEAP_REF ? object_at(base, ref)->class_id : ref << REF_SHIFT;
}

static inline bool frame_is_entry(const struct frame *frame)
{
    return frame->method_id == 0;
}

static inline struct method *frame_method(const struct vm *vm, const struct frame *frame)
{
    return (struct method *)(vm->base + frame->method_id);
}

/* Distances between frames count only these. */
static inline bool frame_is_visible(const struct vm *vm, const struct frame *frame)
{
    return !frame_is_entry(frame) && frame_method(vm, frame)->code->is_visible;
}

/* The roots of a frame at `pc`. `callee` is the frame above it, or NULL. */
static inline const uint64_t *frame_map(const struct vm *vm, const struct frame *frame, const struct insn *pc,
                                        const struct frame *callee)
{
    return code_map_at(frame_method(vm, frame)->code, callee == NULL || frame_is_entry(callee) ? pc : pc + 1);
}

/* A frame and the instruction that it is at. */
struct position {
    struct frame *frame;
    const struct insn *pc;
};

static inline struct position position_of_caller(struct position position)
{
    return (struct position){position.frame->caller, position.frame->return_pc};
}

/* Returns false when the memory cannot be had. */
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

#endif
