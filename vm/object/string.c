/* As in the library, a string whose characters all fit a byte is always stored as Latin-1. Equal strings therefore have
 * equal bytes. */
#include "vm/object/string.h"

#include "vm/heap/heap.h"
#include "vm/object/handle.h"

enum coder { CODER_LATIN1, CODER_UTF16 };
enum { REPLACEMENT = 0xfffd, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, FIRST_SUPPLEMENTARY = 0x10000 };
enum { FIRST_TABLE_CAPACITY = 4096 };

/* A string's contents, in the form that its array has. */
struct contents {
    const uint8_t *bytes;
    size_t size_bytes;
    enum coder coder;
};

struct interned {
    uint32_t hash;
    uint32_t slot_offset; /* of its global, from the base; 0 when vacant */
    bool is_kept;         /* for ever; otherwise the collector may clear the global */
};

/* Open addressing, at most half full. Entries whose strings have been collected stay until the table is rebuilt. */
struct strings {
    struct interned *entries;
    uint32_t capacity, count;
    UT_array spare_globals; /* of struct global: weak ones that no entry uses */
};

static struct contents contents_of(const struct thread *thread, const struct object *string)
{
    const struct known *known = &thread->vm->known;
    const struct object *array = object_get_ref(string, known->string_value);
    return (struct contents){ARRAY_ELEMENTS(const uint8_t, array), (size_t)array_length(array),
                             OBJECT_FIELD(const uint8_t, string, known->string_coder)};
}

static uint16_t unit_at(struct contents contents, size_t index)
{
    return contents.coder == CODER_LATIN1 ? contents.bytes[index] : ((const uint16_t *)contents.bytes)[index];
}

/* Narrows the units in place if they all fit a byte. */
static struct contents compact(uint16_t *units, size_t length)
{
    uint8_t *bytes = (uint8_t *)units;
    for (size_t i = 0; i < length; i++)
        if (units[i] > UINT8_MAX)
            return (struct contents){bytes, 2 * length, CODER_UTF16};
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)units[i];
    return (struct contents){bytes, length, CODER_LATIN1};
}

/* Reads one sequence. Modified UTF-8's long zero and encoded surrogates pass. */
static uint32_t read_code_point(const uint8_t **cursor)
{
    uint32_t code = *(*cursor)++;
    if (code < 0x80)
        return code;
    if (code < 0xc0 || code > 0xf4)
        return REPLACEMENT;
    unsigned following = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
    code &= 0x3fu >> following;
    for (; following > 0; following--) {
        if ((**cursor & 0xc0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (*(*cursor)++ & 0x3f);
    }
    return code <= 0x10ffff ? code : REPLACEMENT;
}

/* The result may lie in *buffer, which the caller frees. */
static struct contents decode(const char *text, uint16_t **buffer)
{
    const uint8_t *cursor = (const uint8_t *)text;
    size_t length = 0;
    while (cursor[length] != 0 && cursor[length] < 0x80)
        length++;
    *buffer = NULL;
    if (cursor[length] == 0)
        return (struct contents){cursor, length, CODER_LATIN1};

    uint16_t *units = *buffer = memory_zeroed(strlen(text), sizeof *units);
    for (length = 0; *cursor != 0;) {
        uint32_t code = read_code_point(&cursor);
        if (code >= FIRST_SUPPLEMENTARY) {
            units[length++] = (uint16_t)(HIGH_SURROGATE + ((code - FIRST_SUPPLEMENTARY) >> 10));
            code = LOW_SURROGATE + (code & 0x3ff);
        }
        units[length++] = (uint16_t)code;
    }
    return compact(units, length);
}

/* The contents must not be in the Java heap. */
static struct object *allocate(struct thread *thread, struct contents contents)
{
    HANDLE_SCOPE(thread);
    const struct known *known = &thread->vm->known;
    struct object *bytes = array_new_primitive(thread, TYPE_BYTE, (int32_t)contents.size_bytes);
    if (bytes == NULL)
        return NULL;
    memcpy(ARRAY_ELEMENTS(uint8_t, bytes), contents.bytes, contents.size_bytes);
    struct handle array = handle_new(thread, bytes);
    struct object *string = object_new(thread, known->string);
    if (string == NULL)
        return NULL;
    OBJECT_FIELD(uint8_t, string, known->string_coder) = contents.coder;
    object_set_ref(thread, string, known->string_value, handle_get(array));
    return string;
}

struct object *string_new(struct thread *thread, const char *text)
{
    if (text == NULL)
        return NULL;
    uint16_t *buffer;
    struct object *string = allocate(thread, decode(text, &buffer));
    free(buffer);
    return string;
}

struct object *string_new_array(struct thread *thread, const char *const *texts, size_t count)
{
    HANDLE_SCOPE(thread);
    struct handle array = handle_new(thread, array_new(thread, thread->vm->known.string_array, (int32_t)count));
    for (size_t i = 0; i < count && handle_get(array) != NULL; i++) {
        struct object *string = string_new(thread, texts[i]);
        if (string == NULL && texts[i] != NULL)
            return NULL;
        array_set_ref(thread, handle_get(array), (int32_t)i, string);
    }
    return handle_get(array);
}

static uint32_t hash_contents(struct contents contents)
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

static struct interned *find_interned(const struct thread *thread, struct contents contents, uint32_t hash)
{
    const struct strings *table = thread->vm->strings;
    if (table == NULL)
        return NULL;
    uint32_t mask = table->capacity - 1;
    for (uint32_t i = hash & mask; table->entries[i].slot_offset != 0; i = (i + 1) & mask) {
        struct interned *entry = &table->entries[i];
        if (entry->hash != hash || interned_string(thread->vm, entry) == NULL)
            continue;
        struct contents other = contents_of(thread, interned_string(thread->vm, entry));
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
            utarray_push_back(&table->spare_globals, &global);
    }
    for (table->capacity = FIRST_TABLE_CAPACITY; table->capacity < 4 * live_count;)
        table->capacity *= 2;
    table->entries = memory_zeroed(table->capacity, sizeof *table->entries);
    table->count = 0;
    for (uint32_t i = 0; i < live_count; i++)
        insert(table, old[i]);
    free(old);
}

static struct global take_weak_global(struct vm *vm)
{
    const struct global *spare = utarray_back(&vm->strings->spare_globals);
    if (spare == NULL)
        return heap_new_weak_global(vm);
    utarray_pop_back(&vm->strings->spare_globals);
    return *spare;
}

static struct object *add_interned(struct thread *thread, struct object *string, uint32_t hash, bool is_kept)
{
    struct vm *vm = thread->vm;
    if (vm->strings == NULL) {
        vm->strings = POOL_NEW(&vm->pool, struct strings, 1);
        utarray_init(&vm->strings->spare_globals, &(UT_icd){.sz = sizeof(struct global)});
    }
    if (2 * vm->strings->count >= vm->strings->capacity)
        rebuild(vm, vm->strings);
    struct global global = is_kept ? global_new(thread, NULL) : take_weak_global(vm);
    global_set(thread, global, string);
    insert(vm->strings, (struct interned){hash, space_offset_of(global.slot), is_kept});
    return global_get(global);
}

struct object *string_intern(struct thread *thread, struct object *string)
{
    struct contents contents = contents_of(thread, string);
    uint32_t hash = hash_contents(contents);
    const struct interned *found = find_interned(thread, contents, hash);
    return found != NULL ? interned_string(thread->vm, found) : add_interned(thread, string, hash, false);
}

static struct object *keep(struct thread *thread, struct interned *entry)
{
    struct object *string = interned_string(thread->vm, entry);
    if (!entry->is_kept)
        global_new(thread, string);
    entry->is_kept = true;
    return string;
}

struct object *string_intern_text(struct thread *thread, const char *text)
{
    if (text == NULL)
        return NULL;
    uint16_t *buffer;
    struct contents contents = decode(text, &buffer);
    uint32_t hash = hash_contents(contents);
    struct interned *found = find_interned(thread, contents, hash);
    struct object *string = found != NULL ? keep(thread, found) : allocate(thread, contents);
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
    utarray_done(&vm->strings->spare_globals);
}

int32_t string_length(const struct thread *thread, const struct object *string)
{
    struct contents contents = contents_of(thread, string);
    return (int32_t)(contents.size_bytes >> contents.coder);
}

uint16_t string_char_at(const struct thread *thread, const struct object *string, int32_t index)
{
    return unit_at(contents_of(thread, string), (size_t)index);
}

/* Zero takes two bytes, so that the text does not end there. */
static char *write_code_point(char *out, uint32_t code)
{
    if (code != 0 && code < 0x80) {
        *out = (char)code;
        return out + 1;
    }
    unsigned following = code < 0x800 ? 1 : code < FIRST_SUPPLEMENTARY ? 2 : 3;
    *out++ = (char)(0xff80u >> following | code >> (6 * following));
    while (following-- > 0)
        *out++ = (char)(0x80 | ((code >> (6 * following)) & 0x3f));
    return out;
}

static bool is_surrogate(uint32_t unit, uint32_t half)
{
    return (unit & ~0x3ffu) == half;
}

static char *encode(const struct thread *thread, const struct object *string, bool joins_surrogates)
{
    if (string == NULL)
        return NULL;
    struct contents contents = contents_of(thread, string);
    size_t length = contents.size_bytes >> contents.coder;
    char *text = memory_resize(NULL, 3 * length + 1, 1), *out = text;
    for (size_t i = 0; i < length; i++) {
        uint32_t code = unit_at(contents, i);
        if (joins_surrogates && is_surrogate(code, HIGH_SURROGATE) && i + 1 < length &&
            is_surrogate(unit_at(contents, i + 1), LOW_SURROGATE))
            code = FIRST_SUPPLEMENTARY + ((code & 0x3ff) << 10) + (unit_at(contents, ++i) & 0x3ff);
        else if (joins_surrogates && (is_surrogate(code, HIGH_SURROGATE) || is_surrogate(code, LOW_SURROGATE)))
            code = '?';
        out = write_code_point(out, code);
    }
    *out = '\0';
    return text;
}

char *string_to_modified_utf8(const struct thread *thread, const struct object *string)
{
    return encode(thread, string, false);
}

char *string_to_utf8(const struct thread *thread, const struct object *string)
{
    return encode(thread, string, true);
}
