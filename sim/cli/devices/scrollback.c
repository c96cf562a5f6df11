#include "cli/devices/scrollback.h"

#include "support/utf8.h"

enum {
    KEPT_LINES = 256,
    MAX_COLUMNS = 4096, /* a longer line goes on in the next */
    TAB_COLUMNS = 8,
    ESCAPE = 27,
};

static void drop_lines(struct scrollback *scrollback, size_t count)
{
    if (count == 0)
        return;
    struct scrollback_line *lines = scrollback->lines.items;
    for (size_t i = 0; i < count; i++)
        VEC_FREE(&lines[i].codes);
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

static void put(struct scrollback *scrollback, uint32_t code)
{
    if (scrollback->column >= MAX_COLUMNS)
        next_line(scrollback);
    struct scrollback_line *line = cursor_line(scrollback);
    while (line && line->codes.count <= scrollback->column) {
        if (!VEC_PUSH(&line->codes, ' '))
            return;
    }
    if (line)
        line->codes.items[scrollback->column++] = code;
    scrollback->widest =
        scrollback->column > scrollback->widest ? scrollback->column : scrollback->widest;
}

static void obey_sequence(struct scrollback *scrollback, uint32_t command)
{
    size_t first = scrollback->numbers[0], second = scrollback->numbers[1];
    if (command == 'H' || command == 'f') {
        scrollback->row = (first > KEPT_LINES ? KEPT_LINES : first) - (first > 0);
        scrollback->column = second - (second > 0);
    } else if (command == 'J' && (first > 0 || (scrollback->row == 0 && scrollback->column == 0))) {
        drop_lines(scrollback, scrollback->lines.count);
        scrollback->row = scrollback->column = 0;
    }
    struct scrollback_line *line = cursor_line(scrollback);
    if (line && command == 'K' && scrollback->column < line->codes.count)
        line->codes.count = scrollback->column;
}

static void continue_sequence(struct scrollback *scrollback, uint32_t code)
{
    size_t *number = &scrollback->numbers[scrollback->number_index];
    if (code >= '0' && code <= '9') {
        *number = *number < MAX_COLUMNS / 10 ? *number * 10 + code - '0' : *number;
    } else if (code == ';') {
        scrollback->number_index = 1;
    } else if (code < ' ' || code >= '@') {
        obey_sequence(scrollback, code);
        scrollback->state = IN_TEXT;
    }
}

static void take_text(struct scrollback *scrollback, uint32_t code)
{
    if (code == ESCAPE)
        scrollback->state = AFTER_ESCAPE;
    else if (code == '\n')
        next_line(scrollback);
    else if (code == '\r')
        scrollback->column = 0;
    else if (code == '\b')
        scrollback->column -= scrollback->column > 0;
    else if (code == '\t' && scrollback->column < MAX_COLUMNS)
        scrollback->column += TAB_COLUMNS - scrollback->column % TAB_COLUMNS;
    else if (code >= ' ' && (code < 0x7f || code >= 0xa0))
        put(scrollback, code);
}

void scrollback_write(struct scrollback *scrollback, struct text utf8)
{
    while (utf8.size > 0) {
        uint32_t code = utf8_next(&utf8);
        if (scrollback->state == IN_TEXT) {
            take_text(scrollback, code);
        } else if (scrollback->state == IN_SEQUENCE) {
            continue_sequence(scrollback, code);
        } else {
            scrollback->state = code == '[' ? IN_SEQUENCE : IN_TEXT;
            scrollback->numbers[0] = scrollback->numbers[1] = scrollback->number_index = 0;
        }
    }
}

void scrollback_free(struct scrollback *scrollback)
{
    drop_lines(scrollback, scrollback->lines.count);
    VEC_FREE(&scrollback->lines);
}

/* How many rows line `index` takes, with room for the cursor. */
static size_t rows_of(const struct scrollback *scrollback, size_t index, size_t width)
{
    size_t size = scrollback->lines.items[index].codes.count;
    if (index == scrollback->row && scrollback->column >= size)
        size = scrollback->column + 1;
    return size == 0 ? 1 : (size + width - 1) / width;
}

void scrollback_show(const struct scrollback *scrollback, size_t width, size_t height,
                     struct buffer rows[], size_t *cursor_row, size_t *cursor_column)
{
    size_t index = scrollback->lines.count, total = 0;
    while (index > 0 && total < height)
        total += rows_of(scrollback, --index, width);
    size_t hidden = total > height ? total - height : 0;

    *cursor_row = *cursor_column = 0;
    for (size_t row = 0; index < scrollback->lines.count;
         row += rows_of(scrollback, index++, width)) {
        const struct scrollback_line *line = &scrollback->lines.items[index];
        for (size_t i = 0; i < line->codes.count; i++) {
            if (row + i / width >= hidden)
                utf8_add(&rows[row + i / width - hidden], line->codes.items[i]);
        }
        if (index == scrollback->row && row + scrollback->column / width >= hidden) {
            *cursor_row = row + scrollback->column / width - hidden;
            *cursor_column = scrollback->column % width;
        }
    }
}
