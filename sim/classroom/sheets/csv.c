#include "classroom/sheets/csv.h"

#include "platform/disk.h"
#include "source/encoding.h"
#include "support/find.h"
#include "support/utf8.h"

#include <csv.h>
#include <ctype.h>

enum {
    MOST_TABLE_BYTES = 16 << 20,
    MOST_CELLS = 4000000,
    MOST_COLUMNS = 20000,
    SAMPLE_BYTES = 4096,
    GROWTH_BYTES = 1 << 16, /* of the parser's room for a cell */
};

/* The separator that occurs most often outside quotes, near the start. */
static char find_separator(struct text text)
{
    static const char candidates[] = {',', ';', '\t'};
    size_t counts[COUNT_OF(candidates)] = {0}, best = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size && i < SAMPLE_BYTES; i++) {
        quoted ^= text.data[i] == '"';
        if (!quoted && text.data[i] == '\n' && counts[best] > 0)
            break;
        for (size_t k = 0; !quoted && k < COUNT_OF(candidates); k++) {
            if (text.data[i] == candidates[k] && ++counts[k] > counts[best])
                best = k;
        }
    }
    return candidates[best];
}

struct csv_reading {
    struct csv_table *table;
    VEC(struct text) cells; /* of the row in hand */
    bool any_filled;        /* of those */
    bool between_cells;
    uint32_t line, row_line;
    size_t widest;
};

static void take_cell(void *bytes, size_t size, void *context)
{
    struct csv_reading *reading = context;
    struct pool *pool = &reading->table->pool;
    struct text cell = pool_text(pool, (struct text){bytes, size});
    pool->failed |= !VEC_PUSH(&reading->cells, cell);
    reading->any_filled |= text_trim(cell).size > 0;
    reading->between_cells = true;
}

static void take_row(int ending, void *context)
{
    (void)ending;
    struct csv_reading *reading = context;
    struct csv_table *table = reading->table;
    size_t count = reading->cells.count;
    if (reading->any_filled) {
        struct text *cells = pool_array(&table->pool, count, sizeof *cells);
        if (cells) {
            memcpy(cells, reading->cells.items, count * sizeof *cells);
            struct csv_row row = {cells, count, reading->row_line};
            table->pool.failed |= !VEC_PUSH(&table->rows, row);
        }
        if (count > reading->widest)
            reading->widest = count;
    }
    reading->cells.count = 0;
    reading->any_filled = false;
    reading->between_cells = true;
}

static int nothing_is_space(unsigned char c)
{
    (void)c;
    return false;
}

/* A cell in quotes is read strictly, since a stray quote in it would swallow the rows after it. Any
 * other is taken just as it is, with its spaces and quotes. `rest` starts with the cell. */
static void prepare_for_cell(struct csv_parser *parser, struct text rest)
{
    while (text_starts_with(rest, " "))
        rest = text_from(rest, 1);
    if (text_starts_with(rest, "\"")) {
        csv_set_opts(parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
        csv_set_space_func(parser, NULL);
    } else {
        csv_set_opts(parser, CSV_REPALL_NL);
        csv_set_space_func(parser, nothing_is_space);
    }
}

/* Short rows count as full ones, since that is how they are written back. */
static bool is_too_large(const struct csv_reading *reading)
{
    return reading->cells.count > MOST_COLUMNS ||
           reading->widest * reading->table->rows.count > MOST_CELLS;
}

/* The parser is fed a byte at a time, because it tells of neither lines nor where cells begin. */
static bool feed(struct csv_parser *parser, struct csv_reading *reading, struct text text,
                 const char *path, struct buffer *error)
{
    for (size_t at = 0; at < text.size && !is_too_large(reading); at++) {
        if (reading->between_cells) {
            prepare_for_cell(parser, text_from(text, at));
            reading->between_cells = false;
            if (reading->cells.count == 0)
                reading->row_line = reading->line;
        }
        if (csv_parse(parser, text.data + at, 1, take_cell, take_row, reading) == 1)
            reading->line += text.data[at] == '\n';
        else if (csv_error(parser) == CSV_EPARSE)
            return buffer_fail(error, "%s:%u: a cell goes on after its closing quote", path,
                               reading->row_line);
        else
            return buffer_fail(error, "out of memory");
    }
    if (csv_fini(parser, take_cell, take_row, reading) != 0)
        return buffer_fail(error, "%s:%u: a quote is never closed", path, reading->row_line);
    if (reading->widest > MOST_COLUMNS || is_too_large(reading))
        return buffer_fail(error, "%s has more than %d columns or %d cells", path, MOST_COLUMNS,
                           MOST_CELLS);
    return true;
}

static bool parse(struct csv_table *table, struct text text, const char *path, struct buffer *error)
{
    table->separator = find_separator(text);
    if (text_starts_with(text, "sep=") && text.size > 4) { /* Excel's own hint */
        table->separator = text.data[4];
        text = text_from(text, 5);
    }
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)table->separator);
    csv_set_blk_size(&parser, GROWTH_BYTES);
    struct csv_reading reading = {table, .between_cells = true, .line = 1};
    bool ok = feed(&parser, &reading, text, path, error);
    csv_free(&parser);
    VEC_FREE(&reading.cells);
    return ok && (!table->pool.failed || buffer_fail(error, "out of memory"));
}

/* UTF-16 without its byte-order mark has a NUL beside each newline. Nothing else need show that it
 * is not text, as when it opens with a long title in Japanese. */
static bool check_is_text(struct text bytes, const char *path, struct buffer *error)
{
    const char *format = encoding_foreign_format(bytes);
    bool is_document = format && !text_has(text_of(format), "UTF-16");
    bool has_wide_newline = text_find(text_trim(bytes), (struct text){"\n\0", 2}) != NOT_FOUND ||
                            text_find(text_trim(bytes), (struct text){"\0\n", 2}) != NOT_FOUND;
    if (has_wide_newline && !is_document && !encoding_is_utf16(encoding_detect(bytes)))
        return buffer_fail(
            error,
            "%s seems to be UTF-16 without a byte-order mark; save the sheet as CSV in UTF-8",
            path);
    return !format || buffer_fail(error, "%s is not text; save the sheet as CSV", path);
}

bool csv_table_load(struct csv_table *table, const char *path, struct buffer *error)
{
    struct buffer bytes = {0}, text = {0};
    bool ok = disk_load(path, MOST_TABLE_BYTES, &bytes, error) &&
              check_is_text(buffer_text(&bytes), path, error);
    if (ok) {
        table->encoding = encoding_detect(buffer_text(&bytes));
        encoding_decode(&text, buffer_text(&bytes));
        table->pool.failed |= text.failed;
        ok = parse(table, buffer_text(&text), path, error);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    return ok && (table->rows.count > 0 || buffer_fail(error, "%s is empty", path));
}

void csv_table_free(struct csv_table *table)
{
    VEC_FREE(&table->rows);
    pool_free(&table->pool);
}

struct text csv_cell(const struct csv_row *row, size_t column)
{
    return column < row->count ? text_trim(row->cells[column]) : text_of("");
}

size_t csv_find_column(const struct csv_row *row, const char *headings)
{
    for (struct text rest = text_of(headings); rest.size > 0;) {
        struct text heading = text_split(&rest, '|');
        for (size_t column = 0; column < row->count; column++) {
            if (text_equal_letters(row->cells[column], heading))
                return column;
        }
    }
    return NOT_FOUND;
}

static bool is_formula(struct text cell)
{
    cell = text_trim(cell);
    if (cell.size == 0 || !strchr("=+-@", cell.data[0]))
        return false;
    bool number = cell.data[0] == '-';
    for (size_t i = 1; i < cell.size; i++)
        number &=
            isdigit((unsigned char)cell.data[i]) || cell.data[i] == '.' || cell.data[i] == ',';
    return !number;
}

/* Whichever separator a spreadsheet assumes, it must not find a second cell in this one. */
static bool needs_quotes(struct text cell, char separator)
{
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == separator || strchr("\",;\t\r\n", cell.data[i]))
            return true;
    }
    return false;
}

void csv_add_unchanged(struct csv_writer *writer, struct text cell)
{
    if (writer->in_row)
        buffer_add_char(writer->out, writer->separator);
    writer->in_row = true;
    if (!writer->quote_all && !needs_quotes(cell, writer->separator)) {
        buffer_add_text(writer->out, cell);
        return;
    }
    const char *bytes = text_from(cell, 0).data; /* libcsv writes nothing for NULL */
    size_t size = csv_write(NULL, 0, bytes, cell.size);
    char *room = buffer_extend(writer->out, size);
    if (room)
        csv_write(room, size, bytes, cell.size);
}

void csv_add(struct csv_writer *writer, struct text cell)
{
    struct buffer safe = {0};
    if (is_formula(cell))
        buffer_add_char(&safe, '\'');
    for (struct text rest = cell; rest.size > 0;) {
        struct text line = text_split(&rest, '\n');
        if (text_ends_with_nocase(line, "\r"))
            line.size--;
        utf8_add_printable(&safe, line);
        if (rest.size > 0)
            buffer_add_char(&safe, '\n');
    }
    csv_add_unchanged(writer, buffer_text(&safe));
    writer->out->failed |= safe.failed;
    buffer_free(&safe);
}

void csv_add_string(struct csv_writer *writer, const char *cell)
{
    csv_add(writer, text_of(cell));
}

void csv_end_row(struct csv_writer *writer)
{
    buffer_add_string(writer->out, "\r\n");
    writer->in_row = false;
}
