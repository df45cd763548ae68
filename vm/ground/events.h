/* All that a layer tells those above it. The lower layer raises an event through the machine's context, and does not
 * know who has subscribed. No subscriber runs Java, allocates an object or throws. */
#ifndef VM_GROUND_EVENTS_H
#define VM_GROUND_EVENTS_H

#include "escapade/vm.h"
#include "vm/ground/implementation.h"

struct class;
struct code;
struct frame;
struct method;
struct site;

/* Each has one subscriber, which the assembly names. */
struct machine_events {
    /* The run has its outcome. Does not return. */
    void (*stopped)(struct thread *thread);
    /* Between turns, while requests from outside wait in vm->interrupted. May end the run. */
    void (*interrupted)(struct thread *thread);
    /* The heap has filled in what it knows of a collection. start_ns is still a reading of vm_now_ns. */
    void (*collected)(struct vm *vm, struct escapade_collection *collection);
    /* A collection has left references for the Reference Handler thread. */
    void (*references_pending)(struct vm *vm);
    /* A method is about to be translated, and the class library may give it C code. */
    struct implementation (*method_prepared)(struct vm *vm, const struct method *method);
};

/* Any may be NULL. The first three are raised before any code of the class or the call site runs. */
struct class_subscriber {
    /* Each time that a loader comes to know the class. */
    void (*named)(struct vm *vm, const struct class *class);
    void (*initializing)(struct vm *vm, struct class *class);
    void (*call_site_linked)(struct vm *vm, struct method *caller, uint32_t bci);
    /* Unloaded classes are about to be freed, and are still whole. Drop all that names one for which class_is_doomed
     * holds, or a method, field, instruction or site of one: their addresses will be used again. Every other site then
     * loses its contexts. */
    void (*freeing)(struct vm *vm);
    void (*freed)(struct vm *vm);
    struct class_subscriber *next;
};

#define TELL_CLASS_SUBSCRIBERS(machine, event, ...)                                                       \
    do {                                                                                                  \
        for (const struct class_subscriber *each = (machine)->class_subscribers; each; each = each->next) \
            if (each->event != NULL)                                                                      \
                each->event((machine), ##__VA_ARGS__);                                                    \
    } while (0)

/* The bits of a code's `watchers`. A method is watched by name if it is measured or asserted. */
enum watcher { WATCHED_BY_TRACER = 1, WATCHED_BY_ORACLE = 2, WATCHED_BY_NAME = 4, WATCHED_FOR_LOADING = 8 };

/* The top frame is thread->frame. Code that nothing watches has no trace of these. */
struct frame_observer {
    /* Sets the code's `watchers` and `is_stepped`, which say whether the last four are raised for it. */
    void (*watch)(const struct vm *vm, const struct method *method, struct code *code);
    /* Whether a tracer wants to see the method, so that no shortcut may stand in for it. */
    bool (*follows)(const struct vm *vm, const struct method *method);
    void (*push)(struct thread *thread);
    void (*pop)(struct thread *thread, union value result);
    void (*step)(struct thread *thread, uint32_t index);
    void (*resolve)(struct thread *thread, uint16_t constant);
};

enum release_cause { RELEASED_BY_POP, RELEASED_FOR_REUSE };

/* While there is one, no allocation or release takes a quick path. */
struct object_observer {
    /* `owner` is NULL for the heap. */
    void (*allocate)(struct thread *thread, struct site *site, struct object *object, const struct frame *owner);
    void (*store)(struct thread *thread, const struct object *holder, struct object *value);
    void (*throw)(struct thread *thread);
    void (*evict)(struct thread *thread, struct site *site, const struct object *from, struct object *to);
    void (*release)(struct thread *thread, const struct object *object, enum release_cause cause);
    void (*collect)(struct thread *thread, const char *cause, bool is_over);
    /* The rest are raised only for the oracle. A survivor has been traced, and moves unless `to` is `from`. */
    void (*survive)(struct vm *vm, const struct object *from, const struct object *to, size_t size_bytes);
    void (*load)(struct thread *thread, const struct object *object);
    void (*lock)(struct thread *thread, const struct object *object);
};

#endif
