#include "vm/execution/placement/distances.h"

#include "vm/execution/placement/placer.h"

/* It stays when its object is freed, for the next one at that address. */
struct far_object {
    jref ref;
    uint32_t distance;
    UT_hash_handle hh;
};

void distances_start(struct distances *distances)
{
    utarray_init(&distances->far, &(UT_icd){.sz = sizeof(struct escapade_amount)});
}

void distances_free(struct distances *distances)
{
    HASH_FREE_ALL(distances->far_objects);
    utarray_done(&distances->far);
}

static struct escapade_amount *amount_at(struct distances *distances, size_t distance)
{
    if (distance < FAR_DISTANCE)
        return &distances->near[distance];
    unsigned index = (unsigned)(distance - FAR_DISTANCE);
    if (index >= utarray_len(&distances->far))
        utarray_resize(&distances->far, index + 1);
    return _utarray_eltptr(&distances->far, index);
}

static struct far_object *far_object_of(struct distances *distances, const struct object *object)
{
    jref ref = object_ref(object);
    struct far_object *far;
    HASH_FIND(hh, distances->far_objects, &ref, sizeof ref, far);
    if (far == NULL) {
        far = memory_zeroed(1, sizeof *far);
        far->ref = ref;
        HASH_ADD(hh, distances->far_objects, ref, sizeof ref, far);
    }
    return far;
}

void distances_add_far(struct distances *distances, const struct object *object, size_t size_bytes, uint32_t distance)
{
    far_object_of(distances, object)->distance = distance;
    amount_add(amount_at(distances, distance), size_bytes);
}

void distances_remove(struct distances *distances, const struct object *object)
{
    uint32_t distance = prefix_of(object)->distance;
    if (distance == FAR_DISTANCE)
        distance = far_object_of(distances, object)->distance;
    amount_remove(amount_at(distances, distance), object_size_bytes(object));
}

void distances_report(struct vm *vm, struct escapade_stats *stats)
{
    struct distances *distances = &vm->placer->distances;
    size_t count = FAR_DISTANCE + utarray_len(&distances->far);
    while (count > 1 && amount_at(distances, count - 1)->objects == 0)
        count--;
    struct escapade_amount *amounts = POOL_NEW(&vm->pool, struct escapade_amount, count);
    for (size_t distance = 0; distance < count; distance++)
        amounts[distance] = *amount_at(distances, distance);
    stats->stack_by_distance = amounts;
    stats->distance_count = count;
}
