#include "vm/ground/stand_in.h"

#include <ctype.h>
#include <stdlib.h>

/* More names than this that differ only in their numbers are taken for generated ones, such as those of proxies. Once
 * classes are being unloaded, the further ones share a stand-in. */
enum { MOST_NUMBERED_NAMES = 1024 };

struct stand_in {
    void *record;
    uint32_t numbered_count; /* of the names that give its key when their numbers are folded */
    UT_hash_handle hh;
    char key[];
};

/* Each run of digits becomes a star, if `folds`. The text ends with its null, and may itself be NULL. */
static void append_name(UT_string *key, const char *name, bool folds)
{
    for (const char *at = name != NULL ? name : ""; *at != '\0'; at++) {
        bool is_folded = folds && isdigit((unsigned char)*at);
        if (!is_folded || !isdigit((unsigned char)at[1]))
            utstring_bincpy(key, is_folded ? "*" : at, 1);
    }
    utstring_bincpy(key, "", 1);
}

static const char *after(const char *name)
{
    return name + strlen(name) + 1;
}

/* Two names, and then bytes that tell namesakes apart. */
struct name {
    const char *first, *second;
    struct bytes rest;
};

enum search_kind { FIND_EXACT, ADD_EXACT, ADD_FOLDED };

static struct stand_in *search(struct vm *vm, struct name name, enum search_kind kind)
{
    UT_string key;
    utstring_init(&key);
    append_name(&key, name.first, kind == ADD_FOLDED);
    append_name(&key, name.second, kind == ADD_FOLDED);
    utstring_bincpy(&key, name.rest.data, name.rest.length);
    struct stand_in *entry;
    HASH_FIND(hh, vm->groups->stand_ins, key.d, key.i, entry);
    if (entry == NULL && kind != FIND_EXACT) {
        entry = pool_zeroed(&vm->pool, 1, sizeof *entry + key.i);
        memcpy(entry->key, key.d, key.i);
        HASH_ADD(hh, vm->groups->stand_ins, key, key.i, entry);
    }
    utstring_done(&key);
    return entry;
}

/* The record of a new one is NULL. */
static struct stand_in *entry_for(struct vm *vm, struct name name)
{
    struct stand_in *known = search(vm, name, FIND_EXACT);
    if (known != NULL)
        return known;
    struct stand_in *folded = search(vm, name, ADD_FOLDED);
    if (folded->numbered_count >= MOST_NUMBERED_NAMES && vm->groups->unloaded.classes > 0)
        return folded;
    folded->numbered_count++;
    return search(vm, name, ADD_EXACT);
}

/* Without the serial numbers that the machine gives to hidden classes and to those of call sites. */
static const char *lasting_name(struct pool *pool, struct class *class)
{
    if (class->kind == CLASS_ARRAY)
        return pool_format(pool, class->component->kind == CLASS_ARRAY ? "[%s" : "[L%s;",
                           lasting_name(pool, class->component));
    if (!class->is_hidden)
        return class->name;
    char *name = pool_string(pool, class->name, (size_t)(strrchr(class->name, '+') - class->name));
    if (class->call_site_method != NULL)
        *strrchr(name, '$') = '\0';
    return name;
}

static struct class *new_class(struct vm *vm, const struct class *model, const char *name, const char *source_file)
{
    struct classfile *file = POOL_NEW(&vm->pool, struct classfile, 1);
    file->source_file = *source_file != '\0' ? source_file : NULL;
    struct class *class = vm_new_metadata(vm, sizeof *class);
    *class = (struct class){.name = name,
                            .java_name = class_source_name(&vm->pool, name),
                            .in_library = model->in_library,
                            .file = file,
                            .group = vm->known.object->group};
    return class;
}

struct class *class_stand_in(struct class *class)
{
    if (!class_is_mortal(class))
        return class;
    if (class->stand_in != NULL)
        return class->stand_in;
    struct vm *vm = class->group->vm;
    struct pool scratch = {0};
    struct name name = {lasting_name(&scratch, class),
                        class->file != NULL ? class->file->source_file : NULL,
                        {(const uint8_t *)&class->in_library, sizeof class->in_library}};
    struct stand_in *entry = entry_for(vm, name);
    pool_free(&scratch);
    if (entry->record == NULL)
        entry->record = new_class(vm, class, entry->key, after(entry->key));
    return class->stand_in = entry->record;
}

static const struct attribute *next_line_table(const struct code_attribute *code, unsigned *index)
{
    while (code != NULL && *index < code->attributes.count)
        if (strcmp(code->attributes.items[(*index)++].name, "LineNumberTable") == 0)
            return &code->attributes.items[*index - 1];
    return NULL;
}

static const struct member_info *copy_lines(struct pool *pool, const struct code_attribute *model)
{
    struct attribute *tables = POOL_NEW(pool, struct attribute, model != NULL ? model->attributes.count : 0);
    struct code_attribute *code = POOL_NEW(pool, struct code_attribute, 1);
    code->attributes.items = tables;
    const struct attribute *table;
    for (unsigned index = 0; (table = next_line_table(model, &index)) != NULL;) {
        struct bytes body = table->body;
        body.data = memcpy(pool_zeroed(pool, body.length, 1), body.data, body.length);
        tables[code->attributes.count++] = (struct attribute){.name = "LineNumberTable", .body = body};
    }
    struct member_info *info = POOL_NEW(pool, struct member_info, 1);
    info->code = code;
    return info;
}

static struct stand_in *entry_of_method(struct vm *vm, const struct method *method)
{
    uint32_t owner[] = {class_id(class_stand_in(method->class)), method->is_hidden};
    UT_string rest;
    utstring_init(&rest);
    utstring_bincpy(&rest, owner, sizeof owner);
    const struct attribute *table;
    for (unsigned index = 0; (table = next_line_table(method->info->code, &index)) != NULL;)
        utstring_bincpy(&rest, table->body.data, table->body.length);
    struct stand_in *entry =
        entry_for(vm, (struct name){method->name, method->descriptor, {(const uint8_t *)rest.d, rest.i}});
    utstring_done(&rest);
    return entry;
}

struct method *method_stand_in(struct method *method)
{
    if (method == NULL || !class_is_mortal(method->class))
        return method;
    if (method->stand_in != NULL)
        return method->stand_in;
    struct vm *vm = method->class->group->vm;
    struct stand_in *entry = entry_of_method(vm, method);
    if (entry->record == NULL) {
        struct method *record = entry->record = vm_new_metadata(vm, sizeof *record);
        *record = (struct method){.class = class_stand_in(method->class),
                                  .info = copy_lines(&vm->pool, method->info->code),
                                  .name = entry->key,
                                  .descriptor = after(entry->key),
                                  .is_hidden = method->is_hidden};
    }
    return method->stand_in = entry->record;
}

void stand_ins_destroy(struct vm *vm)
{
    HASH_CLEAR(hh, vm->groups->stand_ins);
}
