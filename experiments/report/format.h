/* Numbers and names as people read them. */
#ifndef EXPERIMENTS_REPORT_FORMAT_H
#define EXPERIMENTS_REPORT_FORMAT_H

#include <jansson.h>

enum { MEBIBYTE = 1 << 20, MILLISECOND_NS = 1000000 };

const char *format_count(double count);     /* 1,234,567 */
const char *format_bytes(double bytes);     /* 1.2 MiB */
const char *format_change(double bytes);    /* +1.2 MiB */
const char *format_percent(double percent); /* 12.3% */
const char *format_ratio(double ratio);     /* 0.25x */
const char *format_milliseconds(double nanoseconds);
const char *format_number(double number); /* a count, or six digits of a fraction */

/* "went from A to B" or "stayed at A". */
const char *format_move(double from, double to, const char *(*format)(double value));

/* "NAME rose 2.00x, from A to B" */
const char *format_rise(const char *name, double from, double to, const char *(*format)(double value));

/* Without the package. */
const char *format_simple_name(const char *class_name);

/* "Class.method:line" for a site or a caller. */
const char *format_place(const json_t *location);

/* "Type in Class.method:line" */
const char *format_site(const json_t *site);

#endif
