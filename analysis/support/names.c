#include "escapade/placement.h"

const char *escapade_escape_mode_name(enum escapade_escape_mode mode)
{
    static const char *const names[] = {"off", "intra", "inter", "optimistic"};
    return names[mode];
}

const char *escapade_placement_name(enum escapade_placement placement)
{
    static const char *const names[] = {"heap", "stack", "caller"};
    return names[placement];
}
