/* One line of HotSpot's XML, which has a tag a line and attributes in single quotes. */
#ifndef EXPERIMENTS_HOTSPOT_LOG_TAG_H
#define EXPERIMENTS_HOTSPOT_LOG_TAG_H

#include <stdbool.h>

#include "analysis/support/memory.h"

/* A closing tag's name begins with a slash. */
bool log_tag_is(const char *line, const char *name);
bool log_tag_says(const char *line, const char *attribute, const char *value);

/* An attribute that is missing reads as "" or -1. */
char *log_tag_text(struct pool *pool, const char *line, const char *attribute);
long log_tag_number(const char *line, const char *attribute);

#endif
