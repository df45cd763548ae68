#include "experiments/trace/columns.h"

#include <string.h>

enum { ESCAPE_WIDTH = 4 };

struct glyph {
    unsigned bytes, width;
    bool is_control;
};

/* The text is UTF-8. Whatever takes three bytes or more counts as wide, which errs towards short lines. */
static struct glyph glyph_at(const char *text)
{
    unsigned char lead = (unsigned char)text[0];
    unsigned bytes = 1;
    while (((unsigned char)text[bytes] & 0xc0) == 0x80)
        bytes++;
    if (lead < ' ' || lead == 0x7f || (lead == 0xc2 && (unsigned char)text[1] < 0xa0))
        return (struct glyph){bytes, ESCAPE_WIDTH, true};
    return (struct glyph){bytes, bytes < 3 ? 1 : 2, false};
}

static void wrap(struct columns *columns)
{
    fputc('\n', columns->stream);
    columns->column = 0;
    columns->next = columns->indent;
}

static void pad(struct columns *columns)
{
    fprintf(columns->stream, "%*s", (int)(columns->next - columns->column), "");
    columns->column = columns->next;
}

static void put_word(struct columns *columns, enum ink ink, const char *word, size_t length)
{
    size_t width = 0;
    for (size_t at = 0; at < length; at += glyph_at(word + at).bytes)
        width += glyph_at(word + at).width;
    if (columns->next + width > COLUMNS_WIDTH && columns->next > columns->indent)
        wrap(columns);
    pad(columns);
    bool is_inked = columns->has_colour && ink != INK_PLAIN;
    if (is_inked)
        fprintf(columns->stream, "\033[%dm", ink);
    for (size_t at = 0; at < length;) {
        struct glyph glyph = glyph_at(word + at);
        if (columns->column + glyph.width > COLUMNS_WIDTH) {
            wrap(columns);
            pad(columns);
        }
        if (glyph.is_control)
            fprintf(columns->stream, "\\x%02x", (unsigned char)word[at + glyph.bytes - 1]);
        else
            fwrite(word + at, 1, glyph.bytes, columns->stream);
        columns->column += glyph.width;
        at += glyph.bytes;
    }
    if (is_inked)
        fputs("\033[0m", columns->stream);
    columns->next = columns->column + 1;
}

void columns_word(struct columns *columns, enum ink ink, const char *word)
{
    put_word(columns, ink, word, strlen(word));
}

void columns_words(struct columns *columns, enum ink ink, const char *text)
{
    while (*(text += strspn(text, " \t")) != '\0') {
        size_t length = strcspn(text, " \t");
        put_word(columns, ink, text, length);
        text += length;
    }
}

void columns_tab(struct columns *columns, unsigned column)
{
    columns->indent = column;
    if (columns->next < column)
        columns->next = column;
}

void columns_end_line(struct columns *columns)
{
    columns->indent = 0;
    wrap(columns);
}
