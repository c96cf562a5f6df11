#include "terminal/devices/scrollback.h"

#include "support/utf8.h"

enum {
    KEPT_LINES = 256,
    MAX_COLUMNS = 4096, /* a longer line goes on in the next */
    TAB_COLUMNS = 8,
};

static void drop_lines(struct scrollback *scrollback, size_t count)
{
    if (count == 0)
        return;
    struct scrollback_line *lines = scrollback->lines.items;
    for (size_t i = 0; i < count; i++)
        VEC_FREE(&lines[i].cells);
    scrollback->lines.count -= count;
    memmove(lines, lines + count, scrollback->lines.count * sizeof *lines);
    scrollback->row -= count < scrollback->row ? count : scrollback->row;
}

/* The cursor's line, made if need be; NULL when out of memory. */
static struct scrollback_line *cursor_line(struct scrollback *scrollback)
{
    while (scrollback->lines.count <= scrollback->row) {
        if (!VEC_PUSH(&scrollback->lines, (struct scrollback_line){0}))
            return NULL;
    }
    return &scrollback->lines.items[scrollback->row];
}

static void next_line(struct scrollback *scrollback)
{
    scrollback->row++;
    scrollback->column = 0;
    if (cursor_line(scrollback) && scrollback->lines.count > (size_t)2 * KEPT_LINES)
        drop_lines(scrollback, KEPT_LINES);
}

static const struct scrollback_cell blank = {' '};

/* Blanks a wide character whose second column is `column`, as one half is about to go. */
static void split_at(struct scrollback_line *line, size_t column)
{
    if (column < line->cells.count && line->cells.items[column].code == 0)
        line->cells.items[column - 1] = line->cells.items[column] = blank;
}

static void put(struct scrollback *scrollback, uint32_t code, size_t width)
{
    if (scrollback->column + width > MAX_COLUMNS)
        next_line(scrollback);
    struct scrollback_line *line = cursor_line(scrollback);
    if (!line)
        return;
    size_t start = scrollback->column, end = start + width;
    while (line->cells.count < end) {
        if (!VEC_PUSH(&line->cells, blank))
            return;
    }
    split_at(line, start);
    split_at(line, end);
    line->cells.items[start] = (struct scrollback_cell){code};
    if (width == 2)
        line->cells.items[start + 1] = (struct scrollback_cell){0};
    scrollback->column = end;
    if (end > scrollback->widest)
        scrollback->widest = end;
}

/* Adds an accent to the cell before the cursor, if that has room for one. */
static void put_accent(struct scrollback *scrollback, uint32_t code)
{
    struct scrollback_line *line = cursor_line(scrollback);
    if (!line || scrollback->column == 0 || scrollback->column > line->cells.count)
        return;
    struct scrollback_cell *cell = &line->cells.items[scrollback->column - 1];
    for (size_t i = 0; i < COUNT_OF(cell->accents); i++) {
        if (!cell->accents[i]) {
            cell->accents[i] = code;
            return;
        }
    }
}

static void obey_sequence(struct scrollback *scrollback, uint32_t command)
{
    size_t first = scrollback->escapes.numbers[0], second = scrollback->escapes.numbers[1];
    if (command == 'H' || command == 'f') {
        /* These count from 1, and 0 means 1 too. */
        size_t row = first < KEPT_LINES ? first : KEPT_LINES;
        scrollback->row = row > 0 ? row - 1 : 0;
        scrollback->column = second > 0 ? second - 1 : 0;
    } else if (command == 'J' && (first > 0 || (scrollback->row == 0 && scrollback->column == 0))) {
        drop_lines(scrollback, scrollback->lines.count);
        scrollback->row = scrollback->column = 0;
    }
    struct scrollback_line *line = cursor_line(scrollback);
    if (line && command == 'K' && scrollback->column < line->cells.count) {
        split_at(line, scrollback->column);
        line->cells.count = scrollback->column;
    }
}

static void take_text(struct scrollback *scrollback, uint32_t code)
{
    if (code == '\n')
        next_line(scrollback);
    else if (code == '\r')
        scrollback->column = 0;
    else if (code == '\b' && scrollback->column > 0)
        scrollback->column--;
    else if (code == '\t' && scrollback->column < MAX_COLUMNS)
        scrollback->column += TAB_COLUMNS - scrollback->column % TAB_COLUMNS;
    else if (utf8_is_accent(code))
        put_accent(scrollback, code);
    else if (utf8_character_width(code) > 0)
        put(scrollback, code, utf8_character_width(code));
}

void scrollback_write(struct scrollback *scrollback, struct text utf8)
{
    while (utf8.size > 0) {
        uint32_t code = utf8_next(&utf8);
        enum escape_role role = escape_parse(&scrollback->escapes, code);
        if (role == ESCAPE_TEXT)
            take_text(scrollback, code);
        else if (role == ESCAPE_COMMAND)
            obey_sequence(scrollback, code);
    }
}

void scrollback_free(struct scrollback *scrollback)
{
    drop_lines(scrollback, scrollback->lines.count);
    VEC_FREE(&scrollback->lines);
}

/* Where the row that starts at column `start` ends. A wide character that does not fit goes whole
 * to the next row. */
static size_t row_end(const struct scrollback_line *line, size_t start, size_t width)
{
    size_t end = start + width;
    if (width > 1 && end < line->cells.count && line->cells.items[end].code == 0)
        end--;
    return end;
}

/* How many rows line `index` takes, with room for the cursor. */
static size_t rows_of(const struct scrollback *scrollback, size_t index, size_t width)
{
    const struct scrollback_line *line = &scrollback->lines.items[index];
    size_t size = line->cells.count;
    if (index == scrollback->row && scrollback->column >= size)
        size = scrollback->column + 1;
    size_t rows = 1;
    for (size_t end = row_end(line, 0, width); end < size; end = row_end(line, end, width))
        rows++;
    return rows;
}

static void add_cells(struct buffer *out, const struct scrollback_line *line, size_t start,
                      size_t end)
{
    for (size_t column = start; column < end && column < line->cells.count; column++) {
        const struct scrollback_cell *cell = &line->cells.items[column];
        if (cell->code && column + utf8_character_width(cell->code) <= end)
            utf8_add(out, cell->code);
        for (size_t i = 0; i < COUNT_OF(cell->accents) && cell->accents[i]; i++)
            utf8_add(out, cell->accents[i]);
    }
}

void scrollback_show(const struct scrollback *scrollback, size_t width, size_t height,
                     struct buffer rows[], size_t *cursor_row, size_t *cursor_column)
{
    size_t index = scrollback->lines.count, total = 0;
    while (index > 0 && total < height)
        total += rows_of(scrollback, --index, width);
    size_t hidden = total > height ? total - height : 0;

    *cursor_row = *cursor_column = 0;
    for (size_t row = 0; index < scrollback->lines.count; index++) {
        const struct scrollback_line *line = &scrollback->lines.items[index];
        size_t end = 0;
        for (size_t left = rows_of(scrollback, index, width); left > 0; left--, row++) {
            size_t start = end;
            end = row_end(line, start, width);
            if (row < hidden)
                continue;
            add_cells(&rows[row - hidden], line, start, end);
            if (index == scrollback->row && scrollback->column >= start &&
                scrollback->column < end) {
                *cursor_row = row - hidden;
                *cursor_column = scrollback->column - start;
            }
        }
    }
}
