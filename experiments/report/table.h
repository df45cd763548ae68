/* A table that is filled once and shown on the terminal or in the report. */
#ifndef EXPERIMENTS_REPORT_TABLE_H
#define EXPERIMENTS_REPORT_TABLE_H

#include <stdio.h>

#include "experiments/command/text.h"

struct cell {
    const char *text;
    double value; /* what a number is sorted by */
    bool is_number;
    bool is_code;
    const char *path;  /* lines to go below the text, or NULL. A terminal has those of the first rows' last cells */
    const char *below; /* of a row's first cell: lines that a terminal has under the row, or NULL */

    /* Only a page has these. */
    const char *anchor;     /* the id that the text links to, or NULL */
    const char *quote;      /* source that goes above the text, or NULL */
    struct text_list sites; /* paragraphs that the cell opens into */
};

/* Cells are added row by row, and last until the command exits. */
struct table {
    struct text_list headings;
    struct cell *cells;
    size_t cell_count;
    size_t summary_rows; /* the last ones, such as a mean, which sorting leaves in place */
    bool is_unsortable;  /* each row has a unit of its own */
};

struct table table_create(struct text_list headings);
size_t table_row_count(const struct table *table);

void table_add_cell(struct table *table, struct cell cell);
void table_add_text(struct table *table, const char *text);
void table_add_text_with_path(struct table *table, const char *text, const char *path);
void table_add_code(struct table *table, const char *text);
void table_add_number(struct table *table, double value, const char *(*format)(double value));

/* Adds the cells of a table with the same columns, with copies of their texts. */
void table_add_copies(struct table *table, const struct table *other);

/* Stands for a number that was not measured, as NAN does. */
void table_add_blank(struct table *table);

/* Prints up to `max_rows` rows and says how many are left out. Text in the last column may have several lines. */
void table_print(const struct table *table, size_t max_rows);

/* The same under a heading. An empty table is left out. */
void table_print_section(const char *heading, const struct table *table, size_t max_rows);

/* Prints text as a last column is printed: wrapped on a terminal, and without control characters. */
void table_print_paragraph(const char *text);

#endif
