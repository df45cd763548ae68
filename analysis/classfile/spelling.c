#include "analysis/classfile/spelling.h"

#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *spelling_real(struct pool *pool, double value, bool is_float)
{
    if (!isfinite(value))
        return isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
    char text[32];
    int decimals = 0;
    do
        snprintf(text, sizeof text, "%.*e", ++decimals, value);
    while ((is_float ? strtof(text, NULL) : strtod(text, NULL)) != value);
    const char *mark = strchr(text, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10);
    if (exponent < -3 || exponent >= 7)
        return pool_format(pool, "%.*sE%d", (int)(mark - text), text, exponent);
    decimals -= exponent + (mark[-1] == '0');
    return pool_format(pool, "%.*f", decimals > 1 ? decimals : 1, strtod(text, NULL));
}

const char *spelling_mnemonic(struct pool *pool, enum opcode opcode, bool is_wide)
{
    char *name = pool_format(pool, "%s%s", opcode_table[opcode].name, is_wide ? "_w" : "");
    for (char *letter = name; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return name;
}

const char *spelling_unit(struct pool *pool, uint16_t unit)
{
    if (unit != 0 && unit < 0x80)
        return pool_format(pool, "%c", unit);
    if (unit < 0x800)
        return pool_format(pool, "%c%c", 0xc0 | unit >> 6, 0x80 | (unit & 0x3f));
    return pool_format(pool, "%c%c%c", 0xe0 | unit >> 12, 0x80 | (unit >> 6 & 0x3f), 0x80 | (unit & 0x3f));
}

uint32_t spelling_next_unit(const char **text)
{
    uint32_t unit = (unsigned char)*(*text)++;
    int more = (unit >= 0xc0) + (unit >= 0xe0) + (unit >= 0xf0);
    if (more > 0)
        unit &= 0x3fU >> more;
    for (; more > 0 && (**text & 0xc0) == 0x80; more--)
        unit = unit << 6 | (*(*text)++ & 0x3f);
    return unit;
}

bool spelling_matches_method(const char *glob, const char *class_name, const char *method)
{
    char *full = memory_format("%s.%s", class_name, method);
    const char *simple = full;
    for (size_t i = 0; class_name[i] != '\0'; i++)
        if (full[i] == '/' || full[i] == '.') {
            full[i] = '.';
            simple = full + i + 1;
        }
    bool matches = fnmatch(glob, full, 0) == 0 || fnmatch(glob, simple, 0) == 0;
    free(full);
    return matches;
}
