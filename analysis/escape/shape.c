#include "analysis/escape/shape.h"

#include <string.h>

#include "analysis/escape/hashing.h"

enum { LONGEST_SHAPE = 8, LONGEST_FIELD_KEY = 256 };

static bool is_link(const char *owner, const char *descriptor)
{
    size_t length = strlen(owner);
    return descriptor[0] == 'L' && strncmp(descriptor + 1, owner, length) == 0 && descriptor[length + 1] == ';';
}

static size_t append(char *key, size_t length, const char *text)
{
    size_t added = strnlen(text, LONGEST_FIELD_KEY - length);
    memcpy(key + length, text, added);
    return length + added;
}

/* Whichever mention of a field comes first decides whether it is a link, so all mentions agree. Cutting a long key
 * short can only merge fields. The machine is free to erase the types of what a lambda captures. */
uint32_t shape_field(struct escape *escape, const char *owner, const char *name, const char *descriptor)
{
    char text[LONGEST_FIELD_KEY];
    bool is_captured = strncmp(name, "arg$", strlen("arg$")) == 0;
    size_t length = append(text, append(text, 0, name), is_captured ? "" : descriptor);
    struct field_key *key;
    HASH_FIND(hh, escape->fields, text, length, key);
    if (key == NULL) {
        key = POOL_NEW(&escape->pool, struct field_key, 1);
        key->text = pool_string(&escape->pool, text, length);
        key->field =
            !is_captured && is_link(owner, descriptor) ? FIELD_LINK : FIRST_NAMED_FIELD + escape->field_count++;
        HASH_ADD_KEYPTR(hh, escape->fields, key->text, length, key);
        HASH_KEEP_SPARSE(escape->fields);
    }
    return key->field;
}

static const struct shape *intern(struct escape *escape, const struct shape_key *key)
{
    struct shape *shape;
    uint64_t steps = key->is_folded;
    for (unsigned i = 0; i < MOST_FOLDED_STEPS && key->steps[i] != 0; i++)
        steps = steps * 8191 + key->steps[i];
    unsigned hash = hash_words((uintptr_t)key->class, (uintptr_t)key->rest, steps);
    HASH_FIND_BYHASHVALUE(hh, escape->shapes, key, sizeof *key, hash, shape);
    if (shape == NULL) {
        shape = POOL_NEW(&escape->pool, struct shape, 1);
        shape->key = *key;
        shape->length = key->rest != NULL ? key->rest->length + 1 : 0;
        HASH_ADD_BYHASHVALUE(hh, escape->shapes, key, sizeof *key, hash, shape);
        HASH_KEEP_SPARSE(escape->shapes);
    }
    return shape;
}

const struct shape *shape_empty(struct escape *escape, struct escape_class *class)
{
    return intern(escape, &(struct shape_key){.class = class});
}

const struct shape *shape_with_class(struct escape *escape, const struct shape *shape, struct escape_class *class)
{
    if (shape->key.class == class)
        return shape;
    struct shape_key key = shape->key;
    key.class = class;
    return intern(escape, &key);
}

bool shape_starts_with(const struct shape *shape, uint32_t step)
{
    for (unsigned i = 0; i < MOST_FOLDED_STEPS && shape->key.steps[i] != 0; i++)
        if (shape->key.steps[i] == step)
            return true;
    return false;
}

bool shape_starts_sought(const struct shape *shape)
{
    for (unsigned i = 0; i < MOST_FOLDED_STEPS; i++)
        if (shape->key.steps[i] % 2 == 1)
            return true;
    return false;
}

/* Returns false if there is no room. */
static bool insert_step(struct shape_key *key, uint32_t step)
{
    if (key->steps[MOST_FOLDED_STEPS - 1] != 0)
        return false;
    unsigned at = MOST_FOLDED_STEPS - 1;
    for (; at > 0 && (key->steps[at - 1] == 0 || key->steps[at - 1] > step); at--)
        key->steps[at] = key->steps[at - 1];
    key->steps[at] = step;
    return true;
}

static const struct shape *fold(struct escape *escape, const struct shape *first, const struct shape *last)
{
    struct shape_key key = {.rest = last->key.rest, .is_folded = true};
    for (const struct shape *part = first; part != key.rest; part = part->key.rest)
        for (unsigned i = 0; i < MOST_FOLDED_STEPS && part->key.steps[i] != 0; i++)
            if (!insert_step(&key, part->key.steps[i]))
                return NULL;
    return intern(escape, &key);
}

const struct shape *shape_push(struct escape *escape, uint32_t step, const struct shape *shape)
{
    for (const struct shape *part = shape; !shape_is_empty(part); part = part->key.rest)
        if (shape_starts_with(part, step))
            return fold(escape, shape, part);
    if (shape->length == LONGEST_SHAPE)
        return NULL;
    /* A link nearly always repeats, so folding it at once halves the shapes of a list or a tree. */
    return intern(escape, &(struct shape_key){.rest = shape, .steps = {step}, .is_folded = step / 2 == FIELD_LINK});
}
