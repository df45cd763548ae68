/* The table of allocation sites. */
#include "vm/execution/placement/placer.h"
#include "vm/ground/stand_in.h"

/* What a synthetic class allocates is the work of its invokedynamic. */
static struct site *heir_of(struct vm *vm, struct site *site)
{
    struct method *method = site->method;
    if (!class_is_mortal(site->class) && (method == NULL || !class_is_mortal(method->class)))
        return site;
    uint32_t bci = site->key.bci;
    if (method != NULL && method->class->call_site_method != NULL) {
        bci = method->class->call_site_bci;
        method = method->class->call_site_method;
    }
    return site_at(vm, method_stand_in(method), bci, class_stand_in(site->class));
}

static struct site *site_new(struct vm *vm, struct site_key key, struct method *method, struct class *class)
{
    struct site *site = vm->placer->spare_sites;
    if (site != NULL)
        vm->placer->spare_sites = site->heir;
    else
        site = vm_new_aligned_metadata(vm, sizeof *site);
    *site = (struct site){.key = key, .method = method, .class = class};
    if (class->kind == CLASS_ARRAY)
        site->element_shift = class->element_shift;
    else
        site->size_bytes = class->instance_size_bytes;
    site->heir = heir_of(vm, site);
    site->number = site->heir != site ? site->heir->number : vm->placer->heir_count++;
    site->index = SIZE_MAX;
    HASH_ADD(hh, vm->placer->sites, key, sizeof key, site);
    HASH_KEEP_SPARSE(vm->placer->sites);
    placer_start_site(vm, site);
    return site;
}

struct site *site_at(struct vm *vm, struct method *method, uint32_t bci, struct class *class)
{
    struct site_key key = {space_offset_of(method), bci, class_id(class)};
    struct site **recent =
        &vm->placer->recent_sites[(((key.method_id ^ key.class_id) >> REF_SHIFT) + bci) % RECENT_SITES];
    if (*recent == NULL || memcmp(&(*recent)->key, &key, sizeof key) != 0) {
        HASH_FIND(hh, vm->placer->sites, &key, sizeof key, *recent);
        if (*recent == NULL)
            *recent = site_new(vm, key, method, class);
    }
    return *recent;
}

struct site *sites_first(const struct vm *vm)
{
    return vm->placer->sites;
}

void site_bequeath(struct site *site)
{
    struct site *heir = site->heir;
    amount_merge(&heir->heap, site->heap);
    amount_merge(&heir->stack, site->stack);
    amount_merge(&heir->evicted, site->evicted);
    site->heap = site->stack = site->evicted = (struct escapade_amount){0};
    heir->history.earlier_heap_bytes = heir->heap.bytes;
    heir->history.earlier_stack_bytes = heir->stack.bytes;
}

void site_free(struct vm *vm, struct site *site)
{
    site_bequeath(site);
    HASH_DEL(vm->placer->sites, site);
    *site = (struct site){.heir = vm->placer->spare_sites};
    vm->placer->spare_sites = site;
}
