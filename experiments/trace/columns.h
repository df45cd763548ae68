/* Lines of words that wrap at 100 columns. The words may come from the traced program, so control characters are
 * shown as escapes. */
#ifndef EXPERIMENTS_TRACE_COLUMNS_H
#define EXPERIMENTS_TRACE_COLUMNS_H

#include <stdbool.h>
#include <stdio.h>

enum { COLUMNS_WIDTH = 100 };

/* ANSI codes. */
enum ink { INK_PLAIN = 0, INK_BOLD = 1, INK_FAINT = 2, INK_RED = 31, INK_GREEN = 32, INK_YELLOW = 33, INK_BLUE = 34 };

struct columns {
    FILE *stream;
    bool has_colour;
    unsigned column; /* printed so far */
    unsigned next;   /* where the next word would start */
    unsigned indent; /* of continuation lines */
};

/* Adds a word that moves to the next line whole if it can. */
void columns_word(struct columns *columns, enum ink ink, const char *word);

/* Adds each word of a text. */
void columns_words(struct columns *columns, enum ink ink, const char *text);

/* The next word starts no earlier than this column, and so do continuation lines. */
void columns_tab(struct columns *columns, unsigned column);
void columns_end_line(struct columns *columns);

#endif
