#include "experiments/report/table.h"

#include <math.h>

struct table table_create(struct text_list headings)
{
    struct table table = {0};
    text_add_all(&table.headings, headings);
    return table;
}

size_t table_row_count(const struct table *table)
{
    return table->cell_count / table->headings.count;
}

static void table_add(struct table *table, struct cell cell)
{
    table->cells = text_grow(table->cells, table->cell_count, sizeof cell);
    table->cells[table->cell_count++] = cell;
}

void table_add_text(struct table *table, const char *text)
{
    table_add(table, (struct cell){.text = text});
}

void table_add_code(struct table *table, const char *text)
{
    table_add(table, (struct cell){.text = text, .is_code = true});
}

void table_add_number(struct table *table, double value, const char *(*format)(double value))
{
    if (isnan(value))
        table_add_blank(table);
    else
        table_add(table, (struct cell){.text = format(value), .value = value, .is_number = true});
}

void table_add_blank(struct table *table)
{
    table_add(table, (struct cell){.text = "-", .value = -1, .is_number = true});
}

static int character_count(const char *text)
{
    int count = 0;
    for (; *text != '\0'; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

/* Row 0 is the headings. */
static const char *text_at(const struct table *table, size_t row, size_t column)
{
    return row == 0 ? table->headings.items[column] : table->cells[(row - 1) * table->headings.count + column].text;
}

/* A name from a class file may hold control characters, which a terminal would obey. */
static void print_plain(const char *text)
{
    for (; *text != '\0'; text++)
        putchar((unsigned char)*text < ' ' ? '?' : *text);
}

void table_print(const struct table *table, size_t max_rows)
{
    size_t columns = table->headings.count, rows = table_row_count(table);
    size_t shown = rows < max_rows ? rows : max_rows;
    int *widths = POOL_NEW(text_pool(), int, columns);
    for (size_t row = 0; row <= shown; row++)
        for (size_t column = 0; column < columns; column++)
            if (widths[column] < character_count(text_at(table, row, column)))
                widths[column] = character_count(text_at(table, row, column));
    for (size_t row = 0; row <= shown && rows > 0; row++)
        for (size_t column = 0; column < columns; column++) {
            int padding = widths[column] - character_count(text_at(table, row, column));
            bool is_right = table->cells[column].is_number, is_last = column + 1 == columns;
            printf("%*s", is_right ? padding : 0, "");
            print_plain(text_at(table, row, column));
            printf("%*s%s", is_right || is_last ? 0 : padding, "", is_last ? "\n" : "  ");
        }
    if (shown < rows)
        printf("... and %zu more\n", rows - shown);
}

void table_print_section(const char *heading, const struct table *table, size_t max_rows)
{
    if (table_row_count(table) == 0)
        return;
    printf("\n%s\n", heading);
    table_print(table, max_rows);
}
