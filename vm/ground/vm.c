#include "vm/ground/vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "vm/ground/group.h"
#include "vm/ground/object.h"
#include "vm/ground/thread.h"

/* The range's start is never mapped, so that using null faults. */
bool vm_open(struct vm *vm, struct escapade_error *error)
{
    vm->base = space_find(error);
    if (vm->base == NULL)
        return false;
    groups_create(vm);
    vm->shadow = vm->options.oracle ? space_table_entry(TABLE_SHADOW, vm->base) : NULL;
    vm->metadata_top = vm->base + SPACE_METADATA;
    vm->statics = (struct object *)(vm->base + SPACE_GLOBAL_REFS);
    vm->globals_top = (jref *)(vm->statics + 1);
    vm->global_data_top = vm->base + SPACE_GLOBAL_DATA;
    vm->metadata = (struct space_span){.start = vm->metadata_top, .fills_soon = true};
    vm->global_refs = vm_span_of_objects(vm, SPACE_GLOBAL_REFS, WITH_TABLE(TABLE_REMEMBERED));
    vm->global_data = (struct space_span){.start = vm->global_data_top};
    return span_commit(&vm->metadata, 1, error) && span_commit(&vm->global_refs, sizeof *vm->statics, error);
}

void vm_close(struct vm *vm)
{
    groups_destroy(vm);
    span_free(&vm->metadata);
    span_free(&vm->global_refs);
    span_free(&vm->global_data);
    pool_free(&vm->pool);
    free(vm->report);
}

/* Where a span of the machine's own cannot grow, that is as when malloc fails. */
static void extend_to(struct space_span *span, const char *end, const char *limit)
{
    struct escapade_error error;
    if (end > limit || !span_commit(span, (size_t)(end - span->start), &error))
        memory_exhausted();
}

void *vm_new_metadata(struct vm *vm, size_t size_bytes)
{
    char *start = vm->metadata_top;
    vm->metadata_top += bytes_round_up(size_bytes, OBJECT_ALIGNMENT);
    extend_to(&vm->metadata, vm->metadata_top, vm->base + SPACE_GLOBAL_REFS);
    return start;
}

void *vm_new_aligned_metadata(struct vm *vm, size_t size_bytes)
{
    vm->metadata_top += -(uintptr_t)vm->metadata_top % CACHE_LINE_BYTES;
    return vm_new_metadata(vm, size_bytes);
}

uint32_t vm_new_static_ref(struct vm *vm)
{
    extend_to(&vm->global_refs, (char *)(vm->globals_top + 1), vm->base + SPACE_GLOBAL_DATA);
    return (uint32_t)((char *)vm->globals_top++ - (char *)vm->statics);
}

uint32_t vm_new_static_data(struct vm *vm, size_t size_bytes)
{
    char *field = vm->global_data_top + (-(uintptr_t)vm->global_data_top & (size_bytes - 1));
    extend_to(&vm->global_data, field + size_bytes, vm->base + SPACE_HEAP);
    vm->global_data_top = field + size_bytes;
    return (uint32_t)(field - (char *)vm->statics);
}

void vm_exit(struct thread *thread, int status)
{
    struct vm *vm = thread->vm;
    vm->outcome = thread == vm->shutdown_thread ? ESCAPADE_INTERRUPTED : ESCAPADE_EXITED;
    vm->exit_status = status;
    vm->events.stopped(thread);
    abort();
}

void vm_stop(struct thread *thread, enum escapade_outcome outcome, const char *format, ...)
{
    struct vm *vm = thread->vm;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&vm->report, format, arguments) < 0)
        memory_exhausted();
    va_end(arguments);
    vm->outcome = outcome;
    vm->events.stopped(thread);
    abort();
}

static uint64_t read_clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t vm_now_ns(void)
{
    return read_clock_ns(CLOCK_MONOTONIC);
}

uint64_t vm_cpu_ns(void)
{
    return read_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

const char *escapade_collector_name(enum escapade_collector collector)
{
    return collector == ESCAPADE_GC_SEMISPACE ? "semispace" : "generational";
}

const char *escapade_roots_name(enum escapade_roots roots)
{
    return roots == ESCAPADE_ROOTS_SLOTS ? "slots" : "live";
}
