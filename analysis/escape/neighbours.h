/* The classes whose code may use what another keeps private, or keeps to its package. Only without a run. */
#ifndef ANALYSIS_ESCAPE_NEIGHBOURS_H
#define ANALYSIS_ESCAPE_NEIGHBOURS_H

#include "analysis/escape/hierarchy.h"

/* With the class itself; all its members get the same list. NULL if a member is missing. */
const struct subtype_list *neighbours_in_nest(struct escape *escape, struct escape_class *class);

/* The package of one of the JDK's classes, to which no program can add. NULL if some of it cannot be read. */
const struct subtype_list *neighbours_in_jdk_package(struct escape *escape, const struct class_name *class);

#endif
