#include "analysis/escape/class_set.h"

bool class_set_add(struct class_set *set, struct escape_class *class)
{
    for (unsigned i = 0; i < set->count; i++)
        if (set->classes[i] == class)
            return true;
    if (class == NULL || set->count == MOST_CLASSES_OF_A_VALUE)
        return false;
    unsigned at = set->count++;
    for (; at > 0 && hierarchy_compare(set->classes[at - 1], class) > 0; at--)
        set->classes[at] = set->classes[at - 1];
    set->classes[at] = class;
    return true;
}
