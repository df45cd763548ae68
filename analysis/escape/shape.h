/* How a value leads to the object being followed. The empty shape says that it is the object; `f rest` says that its
 * field f holds something of shape `rest`.
 *
 * A step may be sought instead: `f? rest` says that whatever is in field f has been given shape `rest` by a store
 * through another alias, so the values stored into f have yet to be found.
 *
 * A path that meets a step twice is folded: the steps up to the repetition become one set, which stands for any
 * non-empty sequence of them. So a step occurs once in a shape, and there are finitely many shapes. */
#ifndef ANALYSIS_ESCAPE_SHAPE_H
#define ANALYSIS_ESCAPE_SHAPE_H

#include "analysis/escape/hierarchy.h"

/* Fields that agree in name and type are one field here, whatever their class. */
enum { FIELD_ELEMENT = 1, FIELD_LINK, FIRST_NAMED_FIELD };

struct field_key {
    const char *text;
    uint32_t field;
    UT_hash_handle hh;
};

/* `owner` is the class through which the field is named. All fields of a class that have the class's own type, such
 * as next, left and right, are FIELD_LINK. */
uint32_t shape_field(struct escape *escape, const char *owner, const char *name, const char *descriptor);

enum { MOST_FOLDED_STEPS = 7 };

struct shape_key {
    struct escape_class *class;        /* the value's exact class, or NULL */
    const struct shape *rest;          /* NULL in the empty shape */
    uint32_t steps[MOST_FOLDED_STEPS]; /* ascending, then zeros */
    uint32_t is_folded;
};

/* Interned. */
struct shape {
    struct shape_key key;
    unsigned length;
    UT_hash_handle hh;
};

static inline uint32_t shape_step(uint32_t field, bool is_sought)
{
    return 2 * field + is_sought;
}

static inline bool shape_is_empty(const struct shape *shape)
{
    return shape->key.rest == NULL;
}

const struct shape *shape_empty(struct escape *escape, struct escape_class *class);
const struct shape *shape_with_class(struct escape *escape, const struct shape *shape, struct escape_class *class);

/* The shape of a holder, of unknown class. NULL if it would be too long. */
const struct shape *shape_push(struct escape *escape, uint32_t step, const struct shape *shape);

bool shape_starts_with(const struct shape *shape, uint32_t step);
bool shape_starts_sought(const struct shape *shape);

#endif
