#include "experiments/report/table.h"

#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "experiments/report/format.h"

enum { NARROWEST_WRAP = 30, ROWS_WITH_PATHS = 3 };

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

void table_add_cell(struct table *table, struct cell cell)
{
    table->cells = text_grow(table->cells, table->cell_count, sizeof cell);
    table->cells[table->cell_count++] = cell;
}

void table_add_text(struct table *table, const char *text)
{
    table_add_cell(table, (struct cell){.text = text});
}

void table_add_text_with_path(struct table *table, const char *text, const char *path)
{
    table_add_cell(table, (struct cell){.text = text, .path = path});
}

void table_add_code(struct table *table, const char *text)
{
    table_add_cell(table, (struct cell){.text = text, .is_code = true});
}

void table_add_number(struct table *table, double value, const char *(*format)(double value))
{
    if (isnan(value))
        table_add_blank(table);
    else
        table_add_cell(table, (struct cell){.text = format(value), .value = value, .is_number = true});
}

void table_add_copies(struct table *table, const struct table *other)
{
    for (size_t i = 0; i < other->cell_count; i++) {
        struct cell cell = other->cells[i];
        cell.text = text_format("%s", cell.text);
        cell.path = cell.path != NULL ? text_format("%s", cell.path) : NULL;
        table_add_cell(table, cell);
    }
}

void table_add_blank(struct table *table)
{
    table_add_cell(table, (struct cell){.text = "-", .value = -1, .is_number = true});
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
static void print_plain(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        putchar((unsigned char)text[i] < ' ' ? '?' : text[i]);
}

/* The characters left of a terminal's line after `indent`. A file's lines, and a very narrow rest, have no end. */
static size_t room_after(int indent)
{
    struct winsize terminal;
    bool is_terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0;
    return is_terminal && terminal.ws_col >= indent + NARROWEST_WRAP ? (size_t)(terminal.ws_col - indent) : SIZE_MAX;
}

/* The last column may take several lines. */
static void print_wrapped(const char *text, int indent)
{
    size_t room = room_after(indent);
    for (;;) {
        size_t length = strcspn(text, "\n");
        const char *space = length > room ? memrchr(text, ' ', room) : NULL;
        length = space != NULL ? (size_t)(space - text) : length;
        print_plain(text, length);
        if (text[length] == '\0')
            return;
        printf("\n%*s", indent, "");
        text += length + 1;
    }
}

static void print_path(const char *path, int indent)
{
    struct text_list steps = text_split(path, '\n');
    for (size_t i = 0; i < steps.count; i++) {
        printf("%*s", indent, "");
        print_wrapped(steps.items[i], indent + 2);
        putchar('\n');
    }
}

static void print_row(const struct table *table, size_t row, const int *widths)
{
    int indent = 0;
    for (size_t column = 0; column < table->headings.count; column++) {
        const char *text = text_at(table, row, column);
        int padding = widths[column] - character_count(text);
        if (table->cells[column].is_number)
            printf("%*s%s", padding, "", text);
        else if (column + 1 == table->headings.count)
            print_wrapped(text, indent);
        else {
            print_plain(text, strlen(text));
            printf("%*s", padding, "");
        }
        fputs(column + 1 == table->headings.count ? "\n" : "  ", stdout);
        indent += column + 1 < table->headings.count ? widths[column] + 2 : 0;
    }
    const char *path = row > 0 && row <= ROWS_WITH_PATHS ? table->cells[row * table->headings.count - 1].path : NULL;
    if (path != NULL)
        print_path(path, indent + 2);
    const char *below = row > 0 ? table->cells[(row - 1) * table->headings.count].below : NULL;
    if (below != NULL && below[0] != '\0')
        print_path(below, 4);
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
        print_row(table, row, widths);
    if (shown < rows)
        printf("... and %s more\n", format_count((double)(rows - shown)));
}

void table_print_section(const char *heading, const struct table *table, size_t max_rows)
{
    if (table_row_count(table) == 0)
        return;
    printf("\n%s\n", heading);
    table_print(table, max_rows);
}

void table_print_paragraph(const char *text)
{
    print_wrapped(text, 0);
    putchar('\n');
}
