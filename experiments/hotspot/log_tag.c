#include "experiments/hotspot/log_tag.h"

#include <stdlib.h>

bool log_tag_is(const char *line, const char *name)
{
    size_t length = strlen(name);
    return line[0] == '<' && strncmp(line + 1, name, length) == 0 && strchr(" />", line[length + 1]) != NULL;
}

static const char *find_value(const char *line, const char *attribute)
{
    size_t length = strlen(attribute);
    for (const char *space = line; (space = strchr(space, ' ')) != NULL; space++)
        if (strncmp(space + 1, attribute, length) == 0 && strncmp(space + 1 + length, "='", 2) == 0)
            return space + length + 3;
    return NULL;
}

bool log_tag_says(const char *line, const char *attribute, const char *value)
{
    const char *found = find_value(line, attribute);
    return found != NULL && strncmp(found, value, strlen(value)) == 0 && found[strlen(value)] == '\'';
}

/* Steps over one character or entity. */
static char next_character(const char **text)
{
    static const struct {
        const char *entity;
        char character;
    } entities[] = {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&apos;", '\''}, {"&quot;", '"'}};
    for (size_t i = 0; **text == '&' && i < COUNT_OF(entities); i++)
        if (strncmp(*text, entities[i].entity, strlen(entities[i].entity)) == 0) {
            *text += strlen(entities[i].entity);
            return entities[i].character;
        }
    return *(*text)++;
}

char *log_tag_text(struct pool *pool, const char *line, const char *attribute)
{
    const char *value = find_value(line, attribute);
    char *text = value != NULL ? pool_string(pool, value, strcspn(value, "'")) : pool_string(pool, "", 0), *end = text;
    for (const char *rest = text; *rest != '\0';)
        *end++ = next_character(&rest);
    *end = '\0';
    return text;
}

long log_tag_number(const char *line, const char *attribute)
{
    const char *value = find_value(line, attribute);
    return value != NULL ? strtol(value, NULL, 10) : -1;
}
