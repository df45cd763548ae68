/* Tells what class loading and linking allocate from what the program does. A thread is loading while its linking_depth
 * differs from that of its innermost scope. The static initializer of a class outside the JDK opens a scope at the
 * present depth, so it is the program's until it loads something itself. A call of a class loader opens one that no
 * depth matches, since the program may make that call without the linker. */
#include "vm/policy/observe/observers.h"

#define NO_DEPTH UINT32_MAX

static bool is_own_initializer(const struct method *method)
{
    return strcmp(method->name, "<clinit>") == 0 && !class_in_library(method->class);
}

static bool is_loader_call(const struct method *method)
{
    if (strcmp(method->name, "loadClass") != 0 && strcmp(method->name, "defineClass") != 0)
        return false;
    const struct class *class = method->class;
    while (class != NULL && strcmp(class->name, "java/lang/ClassLoader") != 0)
        class = class->super;
    return class != NULL;
}

/* It clears the thread-locals that reading a jar leaves behind. */
static bool is_thread_exit(const struct method *method)
{
    return strcmp(method->name, "exit") == 0 && strcmp(method->class->name, "java/lang/Thread") == 0;
}

bool loading_opens_scope(const struct method *method)
{
    return is_own_initializer(method) || is_loader_call(method) || is_thread_exit(method);
}

void loading_push_scope(struct thread *thread, const struct method *method)
{
    uint32_t count = ++thread->watched->scope_count;
    thread->watched = memory_resize(thread->watched, 1, sizeof *thread->watched + count * sizeof(uint32_t));
    thread->watched->scope_depths[count - 1] = is_own_initializer(method) ? thread->linking_depth : NO_DEPTH;
}

void loading_pop_scope(struct thread *thread)
{
    thread->watched->scope_count--;
}

bool loading_is_under_way(const struct thread *thread)
{
    const struct watched_thread *state = thread->watched;
    return thread->linking_depth != (state->scope_count > 0 ? state->scope_depths[state->scope_count - 1] : 0);
}

void loading_add_watch(struct escapade_loading *total, const struct site_watch *watch)
{
    amount_merge(&total->heap, watch->loading.heap);
    amount_merge(&total->stack, watch->loading.stack);
    amount_merge(&total->evicted, watch->loading.evicted);
}

void loading_report(struct observers *observers, struct escapade_stats *stats, struct escapade_site_stats *sites)
{
    for (uint32_t number = 0; number < utarray_len(&observers->sites); number++) {
        const struct site_watch *watch = site_watch(observers, number);
        if (watch->site == NULL)
            continue;
        loading_add_watch(&sites[watch->site->index].loading, watch);
        loading_add_watch(&stats->loading, watch);
    }
}
