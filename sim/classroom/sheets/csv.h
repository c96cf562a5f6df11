/* Tables as spreadsheets and course sites save them, by libcsv. */
#ifndef PHOBOS_CLASSROOM_SHEETS_CSV_H
#define PHOBOS_CLASSROOM_SHEETS_CSV_H

#include "source/encoding.h"
#include "support/pool.h"
#include "support/vec.h"

struct csv_row {
    struct text *cells; /* UTF-8, each with a NUL after it */
    size_t count;
    uint32_t line;
};

/* Zeroed, it is empty. */
struct csv_table {
    VEC(struct csv_row) rows; /* less the empty ones */
    char separator;
    enum encoding encoding; /* of the file */
    struct pool pool;
};

/* Reads a file of cells between commas, semicolons or tabs, in any usual encoding. On failure it
 * appends the cause to `error`. Either way, free the table. */
bool csv_table_load(struct csv_table *table, const char *path, struct buffer *error);
void csv_table_free(struct csv_table *table);

/* A cell without the white space around it; empty if the row is too short. */
struct text csv_cell(const struct csv_row *row, size_t column);

/* The column with the first of the `headings`, which '|' separates, or NOT_FOUND. Case, spaces and
 * punctuation do not matter. */
size_t csv_find_column(const struct csv_row *row, const char *headings);

/* Writes a table a cell at a time. */
struct csv_writer {
    struct buffer *out;
    char separator;
    bool quote_all;
    bool in_row;
};

/* Text that a spreadsheet would take for a formula gets an apostrophe before it. */
void csv_add(struct csv_writer *writer, struct text cell);
void csv_add_string(struct csv_writer *writer, const char *cell);

/* For a cell that goes back to where it came from, which an apostrophe would change. */
void csv_add_unchanged(struct csv_writer *writer, struct text cell);

void csv_end_row(struct csv_writer *writer);

#endif
