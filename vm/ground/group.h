/* A group is the classes that are unloaded together: those of one loader, or one hidden class, each with its arrays and
 * with the classes that the machine wrote for its call sites. It owns all their memory.
 *
 * A full collection *unloads* a group that it has not reached: its statics are cleared, and no code of it runs again.
 * Its metadata stays whole until the linker *frees* it, many groups at a time (vm/execution/link/unload.c).
 *
 * A collection reaches a group through its loader, a mirror, an instance, a frame, a pin or a group that needs it. So C
 * code may hold a class across a collection only while one of those leads to it. */
#ifndef VM_GROUND_GROUP_H
#define VM_GROUND_GROUP_H

#include "vm/ground/class.h"
#include "vm/ground/vm.h"

enum group_state {
    GROUP_PERMANENT, /* of the boot, the platform or the application loader; with no_class_unloading, all */
    GROUP_LIVE,
    GROUP_UNREACHED, /* so far, by the collection in progress */
    GROUP_UNLOADED,
    GROUP_DOOMED, /* about to be freed */
};

/* A slot among the statics that is a root only while its group is reached. */
struct group_ref {
    uint32_t offset;
    jref hidden; /* its value, while the group is GROUP_UNREACHED */
};

struct class_group {
    struct vm *vm;
    enum group_state state;
    uint32_t pins; /* while there are any, it is not unloaded */
    struct loader *loader;
    struct pool pool;
    uint64_t size_bytes;  /* of its class files and metadata, which is the same in every mode */
    uint32_t class_count; /* without arrays */
    struct class_group *next;

    /* These are empty in a permanent group. */
    UT_array refs;  /* of struct group_ref */
    UT_array data;  /* of uint32_t: the offsets of its primitive statics */
    UT_array needs; /* of struct class_group *: those that last as long as it does */
    struct metadata_block *blocks;
    char *top, *limit;
    struct class_group *next_reached;
};

struct class_totals {
    uint64_t classes, size_bytes;
};

struct class_groups {
    struct class_group *permanent, *mortal; /* each chained by `next` */
    struct class_totals loaded, unloaded;   /* ever, so their difference is what there is now */
    uint64_t mortal_bytes;                  /* the part of loaded.size_bytes that is not the permanent groups' */
    bool keeps_unloaded;                    /* nothing is freed, since a tracer holds methods and sites */

    /* Where a collection finds the groups of mirrors and loaders. */
    const struct class *loader_class;
    uint32_t mirror_class_offset, loader_group_offset;

    struct metadata_block *spare_blocks[32]; /* by the logarithm of their size */
    uint64_t spare_bytes;
    UT_array spare_refs, spare_data; /* of uint32_t */
    struct stand_in *stand_ins;
};

void groups_create(struct vm *vm);
void groups_destroy(struct vm *vm);
void groups_free_doomed(struct vm *vm);

/* Whether the range for metadata or statics has only what is kept back for the classes that are already loaded. */
bool groups_lack_room(const struct vm *vm);

struct class_group *group_create(struct vm *vm, struct loader *loader, bool is_permanent);

/* Keeps `needed` for as long as `group`. */
void group_need(struct class_group *group, struct class_group *needed);

/* Adds to its size_bytes. */
void group_charge(struct class_group *group, size_t size_bytes);

/* As vm_new_metadata and the others, but freed with the group. */
void *group_new_metadata(struct class_group *group, size_t size_bytes);
uint32_t group_new_static_ref(struct class_group *group);
uint32_t group_new_static_data(struct class_group *group, size_t size_bytes);

static inline bool class_is_mortal(const struct class *class)
{
    return class->group->state != GROUP_PERMANENT;
}

static inline bool class_is_unloaded(const struct class *class)
{
    return class->group->state >= GROUP_UNLOADED;
}

static inline bool class_is_doomed(const struct class *class)
{
    return class->group->state == GROUP_DOOMED;
}

#endif
