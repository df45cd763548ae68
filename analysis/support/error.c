#include "analysis/support/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(struct escapade_error *error, enum escapade_error_kind kind, const char *format, ...)
{
    /* The arguments may quote the message that this one replaces. */
    struct escapade_error filled = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    *error = filled;
    return false;
}
