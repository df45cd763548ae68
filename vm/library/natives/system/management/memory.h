/* What the files behind the memory beans share. */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_MANAGEMENT_MEMORY_H
#define VM_LIBRARY_NATIVES_SYSTEM_MANAGEMENT_MEMORY_H

#include "vm/library/natives/native.h"
#include "vm/memory/heap/census.h"

/* The first three are those of enum heap_part. */
enum memory_pool { POOL_NURSERY, POOL_SURVIVORS, POOL_OLD, POOL_METADATA, POOL_COUNT };
enum memory_manager { MANAGER_YOUNG, MANAGER_FULL, MANAGER_METADATA, MANAGER_COUNT };

struct memory_usage {
    struct part_usage of[POOL_COUNT];
};

struct collection_record {
    enum memory_manager collector;
    int64_t number; /* among that collector's, from 1; 0 for no collection */
    const char *cause;
    int64_t start_ms, end_ms; /* since the machine started */
    struct memory_usage before, after;
};

struct threshold {
    uint64_t bytes; /* 0 for none */
    bool is_exceeded;
};

struct pool_state {
    struct global bean;
    struct part_usage peak, after_collection;
    struct threshold at_any_time, when_collected;
};

struct manager_state {
    struct global bean;
    struct collection_record last;
    uint64_t pause_ns;
    bool has_listeners;
};

struct memory_beans {
    struct pool_state pools[POOL_COUNT];
    struct manager_state managers[MANAGER_COUNT];
    bool has_notifier;
    UT_array unreported; /* of struct collection_record, oldest first */
};

struct memory_beans *memory_beans(struct vm *vm);

bool pool_exists(const struct vm *vm, enum memory_pool pool);
bool manager_has_pool(const struct vm *vm, enum memory_manager manager, enum memory_pool pool);
enum memory_pool pool_of_bean(struct vm *vm, const struct object *bean);
enum memory_manager manager_of_bean(struct vm *vm, const struct object *bean);
const char *manager_name(const struct vm *vm, enum memory_manager manager);

/* Raises the pools' peaks to it, too. */
struct memory_usage memory_usage_with_heap(struct vm *vm, struct heap_usage heap);

/* Hands a record to the thread that notifies listeners, if there is one. Runs no Java. */
void notifier_post(struct vm *vm, const struct collection_record *record);

/* These may collect, and return NULL with an exception pending. */
struct object *memory_usage_new(struct thread *thread, enum memory_pool pool, struct part_usage usage);
struct object *collection_info_new(struct thread *thread, struct handle builder, struct collection_record record);

#endif
