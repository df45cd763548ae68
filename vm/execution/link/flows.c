/* Methods' flows. Together they would outweigh the classes and their translations, so only the latest are kept. */
#include "analysis/flow/flow.h"
#include "vm/execution/link/linker.h"

static void drop_flow(struct method *method)
{
    if (method == NULL)
        return;
    flow_free(method->flow);
    method->flow = NULL;
}

const struct flow *method_flow(struct method *method, struct escapade_error *error)
{
    if (method->flow != NULL)
        return method->flow;
    method->flow = flow_build(method->class->file, method->info, error);
    if (method->flow != NULL) {
        struct kept_flows *kept = &method->class->loader->linker->flows;
        struct method **oldest = &kept->methods[kept->built++ % KEPT_FLOWS];
        drop_flow(*oldest);
        *oldest = method;
    }
    return method->flow;
}

void flows_forget_doomed(struct kept_flows *kept)
{
    for (size_t i = 0; i < KEPT_FLOWS; i++) {
        if (kept->methods[i] != NULL && class_is_doomed(kept->methods[i]->class)) {
            drop_flow(kept->methods[i]);
            kept->methods[i] = NULL;
        }
    }
}

void flows_destroy(struct kept_flows *kept)
{
    for (size_t i = 0; i < KEPT_FLOWS; i++)
        drop_flow(kept->methods[i]);
}
