#include "analysis/classpath/manifest.h"

#include <ctype.h>
#include <strings.h>

struct manifest manifest_parse(struct pool *pool, struct bytes text)
{
    char *lines = POOL_NEW(pool, char, text.length + 2);
    char *end = lines;
    for (size_t i = 0; i < text.length; i++) {
        char letter = (char)text.data[i];
        if (letter != '\r' && letter != '\n') {
            *end++ = letter;
            continue;
        }
        if (letter == '\r' && i + 1 < text.length && text.data[i + 1] == '\n')
            i++;
        if (i + 1 < text.length && text.data[i + 1] == ' ')
            i++;
        else
            *end++ = '\0';
    }
    return (struct manifest){lines};
}

const char *manifest_value(struct manifest manifest, const char *name)
{
    const char *value = NULL;
    size_t length = strlen(name);
    for (const char *line = manifest.lines; line != NULL && *line != '\0'; line += strlen(line) + 1)
        if (strncasecmp(line, name, length) == 0 && strncmp(line + length, ": ", 2) == 0)
            value = line + length + 2;
    return value;
}

static char *decode_percents(char *text)
{
    char *end = text;
    for (const char *next = text; *next != '\0'; next++) {
        if (*next == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
            *end++ = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        } else {
            *end++ = *next;
        }
    }
    *end = '\0';
    return text;
}

char *manifest_resolve_url(struct pool *pool, const char *folder, const char *url)
{
    if (strncasecmp(url, "file:", strlen("file:")) == 0)
        url += strlen("file:");
    else if (url[strcspn(url, ":/")] == ':')
        return NULL;
    char *path = decode_percents(pool_string(pool, url, strlen(url)));
    return *path == '/' ? path : pool_format(pool, "%s/%s", folder, path);
}
