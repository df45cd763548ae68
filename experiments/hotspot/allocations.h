/* The objects that one compilation allocates: what refers to them, and what would keep C2 from replacing them by
 * scalars. An object stands for all that one instruction of one inlined frame allocates. */
#ifndef EXPERIMENTS_HOTSPOT_ALLOCATIONS_H
#define EXPERIMENTS_HOTSPOT_ALLOCATIONS_H

#include "experiments/hotspot/compile_log.h"

enum {
    LONGEST_REMOVED_ARRAY = 64, /* the default of -XX:EliminateAllocationArraySizeLimit */
    MOST_EXPANDED_ARRAYS = 6,   /* and of -XX:MultiArrayExpandLimit */
};

/* What a reference may be. The objects are numbered after these. */
enum { REFERENT_NULL, REFERENT_OF_CALLER, REFERENT_OUTSIDE, FIRST_OBJECT, MOST_REFERENTS = 320 };

/* What the compiler can know of a value. Values only move down this list. */
enum knowledge {
    KNOWN_NOT_YET,
    KNOWN_LITERAL,    /* `number` is the value */
    KNOWN_FIXED,      /* it may be a constant; `number` tells it from others */
    KNOWN_TO_CALLERS, /* it depends on the compiled method's parameters */
    KNOWN_AT_RUN_TIME,
};

struct value {
    uint64_t referents[MOST_REFERENTS / 64];
    enum knowledge knowledge;
    int32_t number;
};

/* Where an object has several, the first is the one to tell, as the hardest to remove. */
enum hazard {
    HAZARD_THROWN,
    HAZARD_PUBLISHED,
    HAZARD_ARRAY_OF_ARRAYS,
    HAZARD_LONG_ARRAY,
    HAZARD_VARIABLE_LENGTH,
    HAZARD_PASSED,
    HAZARD_RETURNED,
    HAZARD_STORED_FOR_CALLER,
    HAZARD_STORED_OUTSIDE,
    HAZARD_IDENTITY,
    HAZARD_LOOP,
    HAZARD_MERGE,
    HAZARD_PASSED_RARELY,
    HAZARD_VARIABLE_INDEX,
    HAZARD_LENGTH_FROM_CALLER,
    HAZARD_SHARED_FIELD,
    HAZARD_RAW_ACCESS,
    HAZARD_COUNT,
};

struct place {
    const struct log_frame *frame; /* NULL for no place */
    long bci;
};

struct allocation {
    struct place at;
    const char *type; /* as in Java source, or NULL if an intrinsic allocates it */
    bool is_array;
    struct value length;
    struct field *fields;
    struct place hazards[HAZARD_COUNT];
};

struct allocations {
    struct pool *pool;
    struct allocation *items[MOST_REFERENTS];
    unsigned end;     /* of the referents in use */
    bool has_changed; /* since it was last cleared */
    bool is_settled;  /* hazards are noted only then */
};

struct value value_of(unsigned referent, enum knowledge knowledge);
bool value_has(const struct value *value, unsigned referent);
bool value_has_same_referents(const struct value *a, const struct value *b);

/* Returns whether `into` changed. */
bool value_join(struct value *into, const struct value *other);

/* A reference to the object of this place, which is made if need be. */
struct value allocations_add(struct allocations *objects, struct allocation object);

/* `key` names a field, or an element with a literal index. It is NULL for any element. */
struct value allocations_load(struct allocations *objects, const struct value *base, const char *key, struct place at);
void allocations_store(struct allocations *objects, const struct value *base, const char *key,
                       const struct value *value, struct place at);
struct value allocations_length(const struct allocations *objects, const struct value *array);

void allocations_note(struct allocations *objects, const struct value *value, enum hazard hazard, struct place at);

/* NULL if the place was not reached. */
const struct allocation *allocations_find(const struct allocations *objects, struct place at);

/* The first hazard of the object or of one that holds it, or HAZARD_COUNT. `*subject` gets the one that has it. */
enum hazard allocations_first_hazard(const struct allocations *objects, const struct allocation *object,
                                     const struct allocation **subject);

#endif
