/* Takes one point of entry through the passes. */
#include <stdlib.h>

#include "analysis/classfile/spelling.h"
#include "vm/execution/compiler/passes/passes.h"
#include "vm/execution/compiler/runtime/exit.h"
#include "vm/execution/compiler/ssa/build.h"

static const char *name_of(struct pool *pool, const struct unit *unit)
{
    const struct method *method = unit->method;
    const char *name = pool_format(pool, "%s.%s%s", class_java_name(method->class), method->name, method->descriptor);
    return unit->entry->is_loop
               ? pool_format(pool, "%s, from the loop at %u", name, code_bci_at(method->code, unit->entry))
               : name;
}

static void show(const struct graph *graph, const struct unit *unit, const char *pass, bool has_places)
{
    const struct escapade_vm_options *options = &graph->vm->options;
    if (options->show_compiled == NULL || options->on_listing == NULL ||
        !spelling_matches_method(options->show_compiled, class_java_name(unit->method->class), unit->method->name))
        return;
    char *text =
        print_graph(graph, pool_format(graph->pool, "%s, after %s", name_of(graph->pool, unit), pass), has_places);
    options->on_listing(options->context, text);
    free(text);
}

/* Returns the size of the code, or 0. */
static size_t run_passes(struct thread *thread, struct unit *unit, struct pool *pool)
{
    struct vm *vm = thread->vm;
    struct compiler *compiler = vm->compiler;
    struct graph *graph = build_graph(thread, unit, pool);
    unit->size = graph->size;
    show(graph, unit, "build", false);

    prune(graph);
    show(graph, unit, "prune", false);
    const char *fault = vm->options.check ? verify(graph) : NULL;
    if (fault != NULL)
        vm_stop(thread, ESCAPADE_VIOLATION, "in the graph of %s, %s", name_of(pool, unit), fault);

    struct occupancy occupancy = {0};
    if (!assign_places(graph, find_lifetimes(graph), &occupancy))
        return 0;
    show(graph, unit, "places", true);

    lay_out_blocks(graph);
    show(graph, unit, "layout", true);

    exits_make(graph, unit);
    unit->code_offset = (uint32_t)compiler->space.used_bytes;
    struct machine_code code = backend_emit(graph, &occupancy, &compiler->stubs, code_space_next(&compiler->space));
    bool is_added = code_space_add(&compiler->space, code.bytes, code.size_bytes);
    free(code.bytes);
    return is_added ? code.size_bytes : 0;
}

struct unit *compile(struct thread *thread, struct method *method, struct insn *entry)
{
    const struct escapade_vm_options *options = &thread->vm->options;
    struct compiler *compiler = thread->vm->compiler;
    uint64_t start_ns = vm_now_ns();
    struct unit *unit = memory_zeroed(1, sizeof *unit);
    *unit = (struct unit){.method = method, .entry = entry};
    struct pool pool = {0};
    size_t size_bytes = run_passes(thread, unit, &pool);
    if (size_bytes != 0 && options->on_machine_code != NULL)
        options->on_machine_code(options->context, compiler->space.start + unit->code_offset, size_bytes,
                                 name_of(&pool, unit));
    pool_free(&pool);
    compiler->stats.units += size_bytes != 0;
    compiler->stats.code_bytes += size_bytes;
    compiler->stats.compile_ns += vm_now_ns() - start_ns;
    if (size_bytes != 0)
        return unit;
    unit_free(unit);
    return NULL;
}

void unit_free(struct unit *unit)
{
    pool_free(&unit->pool);
    free(unit);
}
