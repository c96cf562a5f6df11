#include "grade/common/csv.h"

#include "grade/common/words.h"
#include "posix/disk.h"
#include "source/encoding.h"
#include "support/utf8.h"

#include <ctype.h>

enum {
    MOST_TABLE_BYTES = 16 << 20,
    MOST_CELLS = 4000000,
    SAMPLE_BYTES = 4096,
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

struct scanner {
    struct text text;
    size_t at;
    uint32_t line;
    char separator;
};

static bool accept(struct scanner *scanner, char c)
{
    bool found = scanner->at < scanner->text.size && scanner->text.data[scanner->at] == c;
    scanner->at += found;
    return found;
}

/* Stops before a separator or a line end. False if a quote is never closed. */
static bool scan_cell(struct scanner *scanner, struct buffer *cell)
{
    while (accept(scanner, ' ')) {
    }
    bool quoted = accept(scanner, '"');
    while (scanner->at < scanner->text.size) {
        if (quoted && accept(scanner, '"')) {
            quoted = accept(scanner, '"');
            buffer_repeat(cell, '"', quoted);
            continue;
        }
        char c = scanner->text.data[scanner->at];
        if (!quoted && (c == scanner->separator || c == '\n' || c == '\r'))
            break;
        scanner->line += c == '\n';
        scanner->at++;
        buffer_add_char(cell, c);
    }
    return !quoted;
}

static bool parse(struct table *table, struct text text, const char *path, struct buffer *error)
{
    struct scanner scanner = {text, 0, 1, find_separator(text)};
    if (text_starts_with(text, "sep=") && text.size > 4) { /* Excel's own hint */
        scanner.separator = text.data[4];
        scanner.at = 5;
    }
    table->separator = scanner.separator;
    VEC(struct text) cells = {0};
    if (!VEC_RESERVE(&cells, 1) || !cells.items)
        return fail(error, "out of memory");
    size_t total = 0;
    bool ok = true;
    for (; ok && scanner.at < text.size; scanner.line++, cells.count = 0) {
        uint32_t line = scanner.line;
        bool empty = true;
        do {
            struct buffer cell = {0};
            ok = scan_cell(&scanner, &cell) ||
                 fail(error, "%s:%u: a quote is never closed", path, line);
            ok = ok && (++total <= MOST_CELLS ||
                        fail(error, "%s has more than %d cells", path, MOST_CELLS));
            empty &= text_trim(buffer_text(&cell)).size == 0;
            struct text kept = pool_take(&table->pool, &cell);
            table->pool.failed |= !VEC_PUSH(&cells, kept);
        } while (ok && accept(&scanner, scanner.separator));
        accept(&scanner, '\r');
        accept(&scanner, '\n');

        struct text *kept = empty ? NULL : pool_array(&table->pool, cells.count, sizeof *kept);
        if (kept) {
            memcpy(kept, cells.items, cells.count * sizeof *kept);
            table->pool.failed |= !VEC_PUSH(&table->rows, (struct row){kept, cells.count, line});
        }
    }
    VEC_FREE(&cells);
    return ok && (!table->pool.failed || fail(error, "out of memory"));
}

bool table_load(struct table *table, const char *path, struct buffer *error)
{
    struct buffer bytes = {0}, text = {0};
    enum read_status status = disk_reader.read(NULL, path, MOST_TABLE_BYTES, &bytes);
    const char *format = encoding_foreign_format(buffer_text(&bytes));
    bool ok =
        status == READ_OK || fail(error, "cannot read %s: %s", path, read_status_text(status));
    ok = ok && (!format || fail(error, "%s is not text; save the sheet as CSV", path));
    if (ok) {
        enum encoding encoding = encoding_detect(buffer_text(&bytes));
        table->utf16 = encoding_is_utf16(encoding);
        table->marked = encoding == ENCODING_UTF8_MARKED;
        add_decoded(&text, buffer_text(&bytes));
        table->pool.failed |= text.failed;
        ok = parse(table, buffer_text(&text), path, error);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    return ok && (table->rows.count > 0 || fail(error, "%s is empty", path));
}

void table_free(struct table *table)
{
    VEC_FREE(&table->rows);
    pool_free(&table->pool);
}

struct text row_cell(const struct row *row, size_t column)
{
    return column < row->count ? text_trim(row->cells[column]) : text_of("");
}

size_t row_find(const struct row *row, const char *headings)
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

void csv_add(struct csv_writer *writer, struct text cell)
{
    struct buffer safe = {0}, *out = writer->out;
    buffer_repeat(&safe, '\'', is_formula(cell));
    for (struct text rest = cell; rest.size > 0;) {
        struct text line = text_split(&rest, '\n');
        line.size -= text_ends_with_nocase(line, "\r");
        utf8_add_printable(&safe, line);
        buffer_repeat(&safe, '\n', rest.size > 0);
    }
    /* Whichever separator a spreadsheet assumes, it must not find a second cell in this one. */
    bool quoted = strpbrk(buffer_string(&safe), "\",;\t\n") != NULL;
    buffer_repeat(out, writer->separator, writer->in_row);
    buffer_repeat(out, '"', quoted);
    for (size_t i = 0; i < safe.size; i++)
        buffer_repeat(out, safe.data[i], safe.data[i] == '"' ? 2 : 1);
    buffer_repeat(out, '"', quoted);
    out->failed |= safe.failed;
    buffer_free(&safe);
    writer->in_row = true;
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
