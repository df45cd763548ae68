/* The table of interned strings. Making a name again counts as allocation, so the machine's own names must not die
 * with whichever collection comes next, which depends on the mode. They last until metadata causes one. */
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/runtime/string_contents.h"
#include "vm/ground/handle.h"
#include "vm/memory/heap/heap.h"

enum { FIRST_TABLE_CAPACITY = 4096 };

struct interned {
    uint32_t hash;
    uint32_t slot_offset; /* of its global, from the base; 0 when vacant */
    bool is_name;         /* see heap_new_weak_global */
};

/* Open addressing, at most half full. Entries whose strings have been collected stay until the table is rebuilt. */
struct strings {
    struct interned *entries;
    uint32_t capacity, count;
    UT_array spare_globals[2]; /* of struct global, by is_name: those that no entry uses */
};

static uint32_t hash_contents(struct string_contents contents)
{
    unsigned hash;
    HASH_VALUE(contents.bytes, contents.size_bytes, hash);
    return hash;
}

static struct global global_of(const struct vm *vm, const struct interned *entry)
{
    return (struct global){(jref *)(vm->base + entry->slot_offset)};
}

static struct object *interned_string(const struct vm *vm, const struct interned *entry)
{
    return global_get(global_of(vm, entry));
}

static struct interned *find_interned(const struct thread *thread, struct string_contents contents, uint32_t hash)
{
    const struct strings *table = thread->vm->strings;
    if (table == NULL)
        return NULL;
    uint32_t mask = table->capacity - 1;
    for (uint32_t i = hash & mask; table->entries[i].slot_offset != 0; i = (i + 1) & mask) {
        struct interned *entry = &table->entries[i];
        if (entry->hash != hash || interned_string(thread->vm, entry) == NULL)
            continue;
        struct string_contents other = string_contents(thread, interned_string(thread->vm, entry));
        if (other.coder == contents.coder && other.size_bytes == contents.size_bytes &&
            memcmp(other.bytes, contents.bytes, contents.size_bytes) == 0)
            return entry;
    }
    return NULL;
}

static void insert(struct strings *table, struct interned entry)
{
    uint32_t mask = table->capacity - 1, i = entry.hash & mask;
    while (table->entries[i].slot_offset != 0)
        i = (i + 1) & mask;
    table->entries[i] = entry;
    table->count++;
}

/* Leaves the table at most a quarter full. */
static void rebuild(const struct vm *vm, struct strings *table)
{
    struct interned *old = table->entries;
    uint32_t live_count = 0;
    for (uint32_t i = 0; i < table->capacity; i++) {
        struct global global = global_of(vm, &old[i]);
        if (old[i].slot_offset != 0 && global_get(global) != NULL)
            old[live_count++] = old[i];
        else if (old[i].slot_offset != 0)
            utarray_push_back(&table->spare_globals[old[i].is_name], &global);
    }
    for (table->capacity = FIRST_TABLE_CAPACITY; table->capacity < 4 * live_count;)
        table->capacity *= 2;
    table->entries = memory_zeroed(table->capacity, sizeof *table->entries);
    table->count = 0;
    for (uint32_t i = 0; i < live_count; i++)
        insert(table, old[i]);
    free(old);
}

static struct global take_weak_global(struct vm *vm, bool is_name)
{
    const struct global *spare = utarray_back(&vm->strings->spare_globals[is_name]);
    if (spare == NULL)
        return heap_new_weak_global(vm, is_name);
    utarray_pop_back(&vm->strings->spare_globals[is_name]);
    return *spare;
}

static struct object *add_interned(struct thread *thread, struct object *string, uint32_t hash, bool is_name)
{
    struct vm *vm = thread->vm;
    if (vm->strings == NULL) {
        vm->strings = POOL_NEW(&vm->pool, struct strings, 1);
        for (size_t i = 0; i < COUNT_OF(vm->strings->spare_globals); i++)
            utarray_init(&vm->strings->spare_globals[i], &(UT_icd){.sz = sizeof(struct global)});
    }
    if (2 * vm->strings->count >= vm->strings->capacity)
        rebuild(vm, vm->strings);
    struct global global = take_weak_global(vm, is_name);
    global_set(thread, global, string);
    insert(vm->strings, (struct interned){hash, space_offset_of(global.slot), is_name});
    return global_get(global);
}

struct object *string_intern(struct thread *thread, struct object *string)
{
    struct string_contents contents = string_contents(thread, string);
    uint32_t hash = hash_contents(contents);
    const struct interned *found = find_interned(thread, contents, hash);
    return found != NULL ? interned_string(thread->vm, found) : add_interned(thread, string, hash, false);
}

static struct object *keep(struct thread *thread, struct interned *entry)
{
    struct object *string = interned_string(thread->vm, entry);
    if (entry->is_name)
        return string;
    struct global weak = global_of(thread->vm, entry), name = take_weak_global(thread->vm, true);
    global_set(thread, name, string);
    global_set(thread, weak, NULL);
    utarray_push_back(&thread->vm->strings->spare_globals[false], &weak);
    *entry = (struct interned){entry->hash, space_offset_of(name.slot), true};
    return string;
}

struct object *string_intern_text(struct thread *thread, const char *text)
{
    if (text == NULL)
        return NULL;
    uint16_t *buffer;
    struct string_contents contents = string_decode(text, &buffer);
    uint32_t hash = hash_contents(contents);
    struct interned *found = find_interned(thread, contents, hash);
    struct object *string = found != NULL ? keep(thread, found) : string_from_contents(thread, contents);
    if (found == NULL && string != NULL)
        string = add_interned(thread, string, hash, true);
    free(buffer);
    return string;
}

void strings_destroy(struct vm *vm)
{
    if (vm->strings == NULL)
        return;
    free(vm->strings->entries);
    for (size_t i = 0; i < COUNT_OF(vm->strings->spare_globals); i++)
        utarray_done(&vm->strings->spare_globals[i]);
}
