/* A unit's code: its blocks in order, and then the detours and exits. */
#include "vm/execution/compiler/x86_64/emitter.h"

bool backend_is_for_this_processor(void)
{
#if defined(__x86_64__) && !defined(__ILP32__)
    return true;
#else
    return false;
#endif
}

static void emit_node(struct emitter *emitter, const struct node *node)
{
    switch (node->kind) {
    case NODE_ADD ... NODE_SELECT:
    case NODE_PURE_CALL:
        emit_arithmetic(emitter, node);
        break;
    case NODE_LOAD_SLOT ... NODE_LOAD:
    case NODE_STORE_SLOT ... NODE_STORE_REFERENCE:
    case NODE_INCREMENT:
        emit_memory_access(emitter, node);
        break;
    case NODE_INSTANCE_OF ... NODE_SELECT_METHOD:
    case NODE_CHECK_CAST ... NODE_CHECK_STORE:
        emit_type_node(emitter, node);
        break;
    case NODE_CHECK_OUTLIVES:
    case NODE_POP:
        emit_frame_check(emitter, node);
        break;
    case NODE_LOCK ... NODE_UNLOCK:
        emit_monitor(emitter, node);
        break;
    case NODE_ALLOCATE:
        emit_allocation(emitter, node);
        break;
    default:
        emit_control(emitter, node);
    }
}

struct machine_code backend_emit(const struct graph *graph, const struct occupancy *occupancy,
                                 const struct stubs *stubs, const uint8_t *origin)
{
    struct x86_code code;
    x86_start(&code, origin);
    struct emitter emitter = {&code, graph, occupancy, stubs, NULL};
    FOR_BLOCKS (block, graph)
        block->label = x86_new_label(&code);
    FOR_BLOCKS (block, graph) {
        x86_bind(&code, block->label);
        FOR_NODES (node, block->first)
            emit_node(&emitter, node);
    }
    for (const struct detour *detour; (detour = emitter.detours) != NULL;) {
        emitter.detours = detour->next;
        x86_bind(&code, detour->start);
        detour->emit(&emitter, detour);
    }
    x86_finish(&code);
    return (struct machine_code){code.bytes, code.size_bytes};
}
