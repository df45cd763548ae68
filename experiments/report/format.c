#include "experiments/report/format.h"

#include <math.h>
#include <string.h>

#include "experiments/results/document.h"

const char *format_count(double count)
{
    count = round(count);
    if (fabs(count) < 1000)
        return text_format("%.0f", count);
    return text_format("%s,%03.0f", format_count(trunc(count / 1000)), fmod(fabs(count), 1000));
}

const char *format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; fabs(bytes) >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    return text_format("%.*f %s", unit > 0, bytes, units[unit]);
}

const char *format_change(double bytes)
{
    return text_format("%s%s", bytes > 0 ? "+" : "", format_bytes(bytes));
}

const char *format_percent(double percent)
{
    return text_format("%.1f%%", percent);
}

const char *format_ratio(double ratio)
{
    return text_format(ratio < 0.1 ? "%.2gx" : "%.2fx", ratio);
}

const char *format_milliseconds(double nanoseconds)
{
    return text_format("%.1f ms", nanoseconds / MILLISECOND_NS);
}

const char *format_number(double number)
{
    return number == round(number) ? format_count(number) : text_format("%g", number);
}

const char *format_move(double from, double to, const char *(*format)(double value))
{
    return from == to ? text_format("stayed at %s", format(from))
                      : text_format("went from %s to %s", format(from), format(to));
}

const char *format_rise(const char *name, double from, double to, const char *(*format)(double value))
{
    return text_format("%s rose %sfrom %s to %s", name, from > 0 ? text_format("%s, ", format_ratio(to / from)) : "",
                       format(from), format(to));
}

const char *format_simple_name(const char *class_name)
{
    const char *dot = strrchr(class_name, '.');
    return dot != NULL ? dot + 1 : class_name;
}

const char *format_place(const json_t *location)
{
    const char *method =
        text_format("%s.%s", format_simple_name(document_text(location, "class")), document_text(location, "method"));
    double line = document_number(location, "line");
    return line > 0 ? text_format("%s:%.0f", method, line) : method;
}

const char *format_site(const json_t *site)
{
    return text_format("%s in %s", format_simple_name(document_text(site, "type")), format_place(site));
}
