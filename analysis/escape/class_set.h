/* The few exact classes that a value may have. */
#ifndef ANALYSIS_ESCAPE_CLASS_SET_H
#define ANALYSIS_ESCAPE_CLASS_SET_H

#include "analysis/escape/hierarchy.h"

enum { MOST_CLASSES_OF_A_VALUE = 4 };

struct class_set {
    unsigned count;
    struct escape_class *classes[MOST_CLASSES_OF_A_VALUE]; /* by name */
};

/* Fails for NULL, which is an unknown class, and if there is no room. */
bool class_set_add(struct class_set *set, struct escape_class *class);

#endif
