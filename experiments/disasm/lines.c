#include <stdarg.h>

#include "analysis/classfile/spelling.h"
#include "experiments/disasm/listing.h"

enum { INDENT_COLUMNS = 2, COMMENT_COLUMN = 40 };

static uint32_t next_character(const char **text)
{
    uint32_t unit = spelling_next_unit(text);
    if ((unit & ~0x7ffU) != 0xd800)
        return unit;
    const char *after = *text;
    uint32_t low = unit < 0xdc00 && *after != '\0' ? spelling_next_unit(&after) : 0;
    if ((low & ~0x3ffU) != 0xdc00)
        return '?';
    *text = after;
    return 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
}

static void put_character(struct listing *listing, uint32_t character)
{
    if (character < ' ' || (character >= 0x7f && character < 0xa0)) {
        listing->column += (size_t)fprintf(listing->stream, "\\u%04x", character);
        return;
    }
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    putc_unlocked((int)((more > 0 ? 0xff80U >> more : 0) | character >> 6 * more) & 0xff, listing->stream);
    while (more-- > 0)
        putc_unlocked((int)(0x80 | (character >> 6 * more & 0x3f)), listing->stream);
    listing->column++;
}

static void put_formatted(struct listing *listing, const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        memory_exhausted();
    for (const char *next = text; *next != '\0';) {
        uint32_t character = next_character(&next);
        if (character == ' ') {
            listing->held_spaces++;
            continue;
        }
        if (listing->column == 0)
            listing->held_spaces += (size_t)listing->depth * INDENT_COLUMNS;
        for (; listing->held_spaces > 0; listing->held_spaces--)
            put_character(listing, ' ');
        put_character(listing, character);
    }
    free(text);
}

void listing_put(struct listing *listing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_formatted(listing, format, arguments);
    va_end(arguments);
}

void listing_line(struct listing *listing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_formatted(listing, format, arguments);
    va_end(arguments);
    listing_end_line(listing);
}

void listing_end_line(struct listing *listing)
{
    putc_unlocked('\n', listing->stream);
    listing->column = listing->held_spaces = 0;
    pool_free(&listing->pool);
}

void listing_comment(struct listing *listing)
{
    size_t column = (size_t)listing->depth * INDENT_COLUMNS + COMMENT_COLUMN;
    listing->held_spaces = column > listing->column ? column - listing->column : 1;
    listing_put(listing, "// ");
}
