#include "experiments/hotspot/allocations.h"

#include "analysis/support/bits.h"

/* All that is ever stored in a field or an element. */
struct field {
    const char *key;
    struct value value;
    struct field *next;
};

struct value value_of(unsigned referent, enum knowledge knowledge)
{
    struct value value = {.knowledge = knowledge};
    bits_set(value.referents, referent);
    return value;
}

bool value_has(const struct value *value, unsigned referent)
{
    return bits_test(value->referents, referent);
}

bool value_has_same_referents(const struct value *a, const struct value *b)
{
    return memcmp(a->referents, b->referents, sizeof a->referents) == 0;
}

static unsigned referent_count(const struct value *value)
{
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(value->referents); i++)
        count += (unsigned)__builtin_popcountll(value->referents[i]);
    return count;
}

bool value_join(struct value *into, const struct value *other)
{
    struct value before = *into;
    for (size_t i = 0; i < COUNT_OF(into->referents); i++)
        into->referents[i] |= other->referents[i];
    if (into->knowledge == KNOWN_NOT_YET) {
        into->knowledge = other->knowledge;
        into->number = other->number;
    } else if (other->knowledge != KNOWN_NOT_YET &&
               (other->knowledge != into->knowledge || other->number != into->number)) {
        into->knowledge = KNOWN_AT_RUN_TIME;
    }
    return before.knowledge != into->knowledge || !value_has_same_referents(&before, into);
}

static unsigned referent_at(const struct allocations *objects, struct place at)
{
    unsigned referent = FIRST_OBJECT;
    while (referent < objects->end &&
           (objects->items[referent]->at.frame != at.frame || objects->items[referent]->at.bci != at.bci))
        referent++;
    return referent;
}

const struct allocation *allocations_find(const struct allocations *objects, struct place at)
{
    unsigned referent = referent_at(objects, at);
    return referent < objects->end ? objects->items[referent] : NULL;
}

static void note_length(struct allocations *objects, const struct value *array, const struct allocation *object)
{
    const struct value *length = &object->length;
    if (length->knowledge == KNOWN_LITERAL && length->number > LONGEST_REMOVED_ARRAY)
        allocations_note(objects, array, HAZARD_LONG_ARRAY, object->at);
    else if (length->knowledge == KNOWN_TO_CALLERS)
        allocations_note(objects, array, HAZARD_LENGTH_FROM_CALLER, object->at);
    else if (length->knowledge == KNOWN_AT_RUN_TIME)
        allocations_note(objects, array, HAZARD_VARIABLE_LENGTH, object->at);
}

struct value allocations_add(struct allocations *objects, struct allocation object)
{
    unsigned referent = referent_at(objects, object.at);
    if (referent == MOST_REFERENTS)
        return (struct value){.knowledge = KNOWN_AT_RUN_TIME};
    if (referent == objects->end) {
        objects->items[objects->end++] = POOL_NEW(objects->pool, struct allocation, 1);
        *objects->items[referent] = object;
        objects->has_changed = true;
    }
    objects->has_changed |= value_join(&objects->items[referent]->length, &object.length);
    struct value reference = value_of(referent, KNOWN_AT_RUN_TIME);
    note_length(objects, &reference, objects->items[referent]);
    return reference;
}

static bool is_same_key(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

struct value allocations_load(struct allocations *objects, const struct value *base, const char *key, struct place at)
{
    struct value loaded = {0};
    for (unsigned referent = REFERENT_OF_CALLER; referent < objects->end; referent++) {
        if (!value_has(base, referent))
            continue;
        if (referent < FIRST_OBJECT) {
            struct value unseen = value_of(referent, KNOWN_AT_RUN_TIME);
            value_join(&loaded, &unseen);
            continue;
        }
        for (const struct field *field = objects->items[referent]->fields; field != NULL; field = field->next)
            if (key == NULL || field->key == NULL || is_same_key(field->key, key))
                value_join(&loaded, &field->value);
    }
    if (referent_count(base) == 1 && referent_count(&loaded) > 1)
        allocations_note(objects, &loaded, HAZARD_SHARED_FIELD, at);
    return loaded;
}

static struct field *require_field(struct allocations *objects, struct allocation *object, const char *key)
{
    struct field *field = object->fields;
    while (field != NULL && !is_same_key(field->key, key))
        field = field->next;
    if (field == NULL) {
        field = POOL_NEW(objects->pool, struct field, 1);
        *field =
            (struct field){key != NULL ? pool_string(objects->pool, key, strlen(key)) : NULL, .next = object->fields};
        object->fields = field;
    }
    return field;
}

void allocations_store(struct allocations *objects, const struct value *base, const char *key,
                       const struct value *value, struct place at)
{
    if (value_has(base, REFERENT_OF_CALLER))
        allocations_note(objects, value, HAZARD_STORED_FOR_CALLER, at);
    if (value_has(base, REFERENT_OUTSIDE))
        allocations_note(objects, value, HAZARD_STORED_OUTSIDE, at);
    for (unsigned referent = FIRST_OBJECT; referent < objects->end; referent++)
        if (value_has(base, referent))
            objects->has_changed |= value_join(&require_field(objects, objects->items[referent], key)->value, value);
}

struct value allocations_length(const struct allocations *objects, const struct value *array)
{
    struct value length = {0};
    if (value_has(array, REFERENT_OF_CALLER) || value_has(array, REFERENT_OUTSIDE))
        length = (struct value){.knowledge = array->knowledge, .number = array->number};
    for (unsigned referent = FIRST_OBJECT; referent < objects->end; referent++)
        if (value_has(array, referent))
            value_join(&length, &objects->items[referent]->length);
    return length;
}

static long call_count(struct place at)
{
    return log_frame_spot(at.frame, at.bci)->refusal.count;
}

/* Of several calls that were not inlined, the most frequent is kept. */
void allocations_note(struct allocations *objects, const struct value *value, enum hazard hazard, struct place at)
{
    bool is_for_arrays = hazard == HAZARD_VARIABLE_INDEX || hazard == HAZARD_RAW_ACCESS;
    for (unsigned referent = FIRST_OBJECT; objects->is_settled && referent < objects->end; referent++) {
        struct place *noted = &objects->items[referent]->hazards[hazard];
        if (!value_has(value, referent) || (is_for_arrays && !objects->items[referent]->is_array))
            continue;
        if (noted->frame == NULL || (hazard == HAZARD_PASSED && call_count(at) > call_count(*noted)))
            *noted = at;
    }
}

static bool holds(const struct allocation *holder, unsigned referent)
{
    const struct field *field = holder->fields;
    while (field != NULL && !value_has(&field->value, referent))
        field = field->next;
    return field != NULL;
}

enum hazard allocations_first_hazard(const struct allocations *objects, const struct allocation *object,
                                     const struct allocation **subject)
{
    unsigned nearest_first[MOST_REFERENTS] = {referent_at(objects, object->at)}, count = 1;
    struct value seen = value_of(nearest_first[0], KNOWN_NOT_YET);
    for (unsigned i = 0; i < count; i++)
        for (unsigned holder = FIRST_OBJECT; holder < objects->end; holder++)
            if (!value_has(&seen, holder) && holds(objects->items[holder], nearest_first[i])) {
                bits_set(seen.referents, holder);
                nearest_first[count++] = holder;
            }
    for (enum hazard hazard = 0; hazard < HAZARD_COUNT; hazard++)
        for (unsigned i = 0; i < count; i++) {
            *subject = objects->items[nearest_first[i]];
            if ((*subject)->hazards[hazard].frame != NULL)
                return hazard;
        }
    return HAZARD_COUNT;
}
