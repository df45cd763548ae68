#include "vm/library/natives/system/management/locks.h"

#include "analysis/support/bits.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/thread/deadlock.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/execution/thread/monitor.h"
#include "vm/ground/code.h"
#include "vm/ground/frame.h"
#include "vm/memory/heap/census.h"
#include "vm/memory/region/region.h"

#define LOCK_INFO "java/lang/management/LockInfo"

enum { NO_LOCAL = -1, SHORT_FORMS = 4 };

static struct lock_note *new_note(struct thread *thread, struct pool *pool, struct object *object, int32_t depth)
{
    struct lock_note *note = POOL_NEW(pool, struct lock_note, 1);
    *note = (struct lock_note){.object = object,
                               .class_name = pool_format(pool, "%s", class_java_name(object_class(object))),
                               .identity_hash = object_identity_hash(thread, object),
                               .depth = depth};
    return note;
}

/* Steps over an aload or astore, given its two forms, and returns its local. */
static int take_local(const uint8_t **at, enum opcode general, enum opcode first_short)
{
    const uint8_t *insn = *at;
    if (*insn != general && (*insn < first_short || *insn >= first_short + SHORT_FORMS))
        return NO_LOCAL;
    *at += *insn == general ? 2 : 1;
    return *insn == general ? insn[1] : *insn - (int)first_short;
}

/* Nothing records who took a lock. But compilers cover a synchronized block with a handler that releases it:
 * perhaps astore, then aload and monitorexit. Returns the local that such a handler loads. */
static int local_released_by(const struct code_attribute *code, const struct exception_entry *handler)
{
    const uint8_t *at = code->bytecode.data + handler->handler_bci;
    take_local(&at, OP_ASTORE, OP_ASTORE_0);
    int local = take_local(&at, OP_ALOAD, OP_ALOAD_0);
    return local != NO_LOCAL && *at == OP_MONITOREXIT ? local : NO_LOCAL;
}

static struct object *held_in_slot(const struct thread *target, const struct frame *frame, const uint64_t *map,
                                   int slot, const struct object *released)
{
    if (slot == NO_LOCAL || !bits_test(map, (size_t)slot))
        return NULL;
    struct object *object = object_or_null(target->vm->base, frame->slots[slot]);
    return object != NULL && (object == released || monitor_is_held(target, object)) ? object : NULL;
}

struct lock_note *locks_note_monitors(struct thread *thread, struct pool *pool, const struct thread *target,
                                      const struct object *released)
{
    struct lock_note *notes = NULL, **end = &notes;
    const struct frame *callee = NULL;
    int32_t depth = 0;
    for (struct frame_cursor at = frames_top(target); at.method != NULL; callee = at.frame, frames_next(&at)) {
        if (method_is_hidden(at.method))
            continue;
        const uint64_t *map =
            frame_map(target->vm, at.frame, at.pc, callee != NULL && callee->caller == at.frame ? callee : NULL);
        const struct code *code = at.method->code;
        const struct code_attribute *bytecode = code->has_bytecode ? at.method->info->code : NULL;
        unsigned handler_count = bytecode == NULL ? 0 : bytecode->handler_count, bci = frames_bci(&at);
        for (unsigned i = 0; i <= handler_count; i++) {
            int slot = NO_LOCAL;
            if (i == handler_count && code->lock_slot != 0)
                slot = code->lock_slot;
            else if (i < handler_count && bci >= bytecode->handlers[i].start_bci && bci < bytecode->handlers[i].end_bci)
                slot = local_released_by(bytecode, &bytecode->handlers[i]);
            struct object *object = held_in_slot(target, at.frame, map, slot, released);
            if (object != NULL) {
                *end = new_note(thread, pool, object, depth);
                end = &(*end)->next;
            }
        }
        depth++;
    }
    return notes;
}

struct lock_notes locks_note(struct thread *thread, struct pool *pool, const struct thread *target, bool with_monitors)
{
    struct object *awaited = thread_blocker(target).object;
    return (struct lock_notes){awaited == NULL ? NULL : new_note(thread, pool, awaited, 0),
                               with_monitors ? locks_note_monitors(thread, pool, target, NULL) : NULL};
}

struct synchronizer_search {
    struct object_visitor visitor;
    struct thread *thread;
    struct pool *pool;
    const struct class *class;
    uint32_t owner_offset;
    struct lock_note *found;
};

/* A dead object in a region may hold a stale reference, so the owner is only compared with the live threads. */
static void note_if_owned(void *context, struct object *object)
{
    struct synchronizer_search *search = context;
    jref owner = object_is_instance(object, search->class) ? OBJECT_FIELD(jref, object, search->owner_offset) : 0;
    for (const struct thread *each = threads_first(search->thread->vm); owner != 0 && each != NULL; each = each->next) {
        if (each->object != owner || !thread_is_platform(each))
            continue;
        struct lock_note *note = new_note(search->thread, search->pool, object, 0);
        note->owner_id = NAMED_FIELD(int64_t, object_at(each->vm->base, owner), "tid");
        note->next = search->found;
        search->found = note;
    }
}

static void visit_in_region(struct object_visitor *visitor, struct object *object)
{
    note_if_owned(visitor, object);
}

struct lock_note *locks_find_synchronizers(struct thread *thread, struct pool *pool)
{
    const struct class *class = class_load_boot(thread, "java/util/concurrent/locks/AbstractOwnableSynchronizer");
    if (class == NULL)
        return NULL;
    struct synchronizer_search search = {
        {.visit = visit_in_region}, thread, pool, class, class_field_offset(class, "exclusiveOwnerThread"), NULL};
    heap_visit_objects(thread->vm, note_if_owned, &search);
    for (const struct thread *each = threads_first(thread->vm); each != NULL; each = each->next)
        for (const struct frame *frame = each->frame; frame != NULL; frame = frame->caller)
            region_visit_frame(each->region, frame, &search.visitor);
    return search.found;
}

static struct object *new_lock_info(struct thread *thread, const struct lock_note *note)
{
    struct class *class = class_load_boot(thread, LOCK_INFO);
    struct object *name = class == NULL ? NULL : string_new(thread, note->class_name);
    return name == NULL ? NULL
                        : call_constructor(thread, class, "(Ljava/lang/String;I)V",
                                           ARGUMENTS(value_object(name), value_int(note->identity_hash)));
}

static void describe_awaited(struct thread *thread, struct handle info, const struct lock_note *note)
{
    if (named_put(thread, info, "lock", new_lock_info(thread, note)))
        named_put(thread, info, "lockName",
                  call_virtual(thread, "toString", "()Ljava/lang/String;",
                               ARGUMENTS(value_object(named_get(handle_get(info), "lock"))))
                      .object);
}

static int32_t trace_length(struct handle info)
{
    return array_length(named_get(handle_get(info), "stackTrace"));
}

static struct object *new_monitor_info(struct thread *thread, struct class *class, struct handle info,
                                       const struct lock_note *note)
{
    struct object *name = string_new(thread, note->class_name);
    if (name == NULL)
        return NULL;
    struct object *frame = array_get_ref(named_get(handle_get(info), "stackTrace"), note->depth);
    return call_constructor(
        thread, class, "(Ljava/lang/String;IILjava/lang/StackTraceElement;)V",
        ARGUMENTS(value_object(name), value_int(note->identity_hash), value_int(note->depth), value_object(frame)));
}

/* As on HotSpot, those below the end of a shortened trace are left out. */
static void describe_held(struct thread *thread, struct handle info, const struct lock_note *notes)
{
    int32_t count = 0;
    for (const struct lock_note *note = notes; note != NULL; note = note->next)
        count += note->depth < trace_length(info);
    struct class *class = class_load_boot(thread, "java/lang/management/MonitorInfo");
    if (class == NULL || !named_put(thread, info, "lockedMonitors", array_new_refs(thread, class, count)))
        return;
    for (int32_t i = 0; notes != NULL && i < count && !exception_pending(thread); i++, notes = notes->next) {
        struct object *monitor = new_monitor_info(thread, class, info, notes);
        array_set_ref(thread, named_get(handle_get(info), "lockedMonitors"), i, monitor);
    }
}

void locks_describe(struct thread *thread, struct handle info, struct lock_notes notes)
{
    if (notes.awaited != NULL)
        describe_awaited(thread, info, notes.awaited);
    if (notes.held != NULL && !exception_pending(thread))
        describe_held(thread, info, notes.held);
}

void locks_describe_synchronizers(struct thread *thread, struct handle info, const struct lock_note *all)
{
    int64_t id = NAMED_FIELD(int64_t, handle_get(info), "threadId");
    int32_t count = 0;
    for (const struct lock_note *note = all; note != NULL; note = note->next)
        count += note->owner_id == id;
    struct class *class = count == 0 ? NULL : class_load_boot(thread, LOCK_INFO);
    if (class == NULL || !named_put(thread, info, "lockedSynchronizers", array_new_refs(thread, class, count)))
        return;
    for (const struct lock_note *note = all; note != NULL && !exception_pending(thread); note = note->next) {
        if (note->owner_id != id)
            continue;
        struct object *lock = new_lock_info(thread, note);
        array_set_ref(thread, named_get(handle_get(info), "lockedSynchronizers"), --count, lock);
    }
}
