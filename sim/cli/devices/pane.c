#include "cli/devices/pane.h"

#include "support/utf8.h"

enum {
    KEPT_LINES = 256,
    MAX_COLUMNS = 4096, /* a longer line goes on in the next */
    TAB_COLUMNS = 8,
    ESCAPE = 27,
};

static void drop_lines(struct pane *pane, size_t count)
{
    if (count == 0)
        return;
    struct pane_line *lines = pane->lines.items;
    for (size_t i = 0; i < count; i++)
        VEC_FREE(&lines[i].codes);
    pane->lines.count -= count;
    memmove(lines, lines + count, pane->lines.count * sizeof *lines);
    pane->row -= count < pane->row ? count : pane->row;
}

/* The cursor's line, made if need be; NULL when out of memory. */
static struct pane_line *cursor_line(struct pane *pane)
{
    while (pane->lines.count <= pane->row) {
        if (!VEC_PUSH(&pane->lines, (struct pane_line){0}))
            return NULL;
    }
    return &pane->lines.items[pane->row];
}

static void next_line(struct pane *pane)
{
    pane->row++;
    pane->column = 0;
    if (cursor_line(pane) && pane->lines.count > (size_t)2 * KEPT_LINES)
        drop_lines(pane, KEPT_LINES);
}

static void put(struct pane *pane, uint32_t code)
{
    if (pane->column >= MAX_COLUMNS)
        next_line(pane);
    struct pane_line *line = cursor_line(pane);
    while (line && line->codes.count <= pane->column) {
        if (!VEC_PUSH(&line->codes, ' '))
            return;
    }
    if (line)
        line->codes.items[pane->column++] = code;
    pane->widest = pane->column > pane->widest ? pane->column : pane->widest;
}

static void obey_sequence(struct pane *pane, uint32_t command)
{
    size_t first = pane->numbers[0], second = pane->numbers[1];
    if (command == 'H' || command == 'f') {
        pane->row = (first > KEPT_LINES ? KEPT_LINES : first) - (first > 0);
        pane->column = second - (second > 0);
    } else if (command == 'J' && (first > 0 || (pane->row == 0 && pane->column == 0))) {
        drop_lines(pane, pane->lines.count);
        pane->row = pane->column = 0;
    }
    struct pane_line *line = cursor_line(pane);
    if (line && command == 'K' && pane->column < line->codes.count)
        line->codes.count = pane->column;
}

static void continue_sequence(struct pane *pane, uint32_t code)
{
    size_t *number = &pane->numbers[pane->number_index];
    if (code >= '0' && code <= '9') {
        *number = *number < MAX_COLUMNS / 10 ? *number * 10 + code - '0' : *number;
    } else if (code == ';') {
        pane->number_index = 1;
    } else if (code < ' ' || code >= '@') {
        obey_sequence(pane, code);
        pane->state = IN_TEXT;
    }
}

static void take_text(struct pane *pane, uint32_t code)
{
    if (code == ESCAPE)
        pane->state = AFTER_ESCAPE;
    else if (code == '\n')
        next_line(pane);
    else if (code == '\r')
        pane->column = 0;
    else if (code == '\b')
        pane->column -= pane->column > 0;
    else if (code == '\t' && pane->column < MAX_COLUMNS)
        pane->column += TAB_COLUMNS - pane->column % TAB_COLUMNS;
    else if (code >= ' ' && (code < 0x7f || code >= 0xa0))
        put(pane, code);
}

void pane_write(struct pane *pane, struct text utf8)
{
    while (utf8.size > 0) {
        uint32_t code = utf8_next(&utf8);
        if (pane->state == IN_TEXT) {
            take_text(pane, code);
        } else if (pane->state == IN_SEQUENCE) {
            continue_sequence(pane, code);
        } else {
            pane->state = code == '[' ? IN_SEQUENCE : IN_TEXT;
            pane->numbers[0] = pane->numbers[1] = pane->number_index = 0;
        }
    }
}

void pane_free(struct pane *pane)
{
    drop_lines(pane, pane->lines.count);
    VEC_FREE(&pane->lines);
}

/* How many rows line `index` takes, with room for the cursor. */
static size_t rows_of(const struct pane *pane, size_t index, size_t width)
{
    size_t size = pane->lines.items[index].codes.count;
    if (index == pane->row && pane->column >= size)
        size = pane->column + 1;
    return size == 0 ? 1 : (size + width - 1) / width;
}

void pane_show(const struct pane *pane, size_t width, size_t height, struct buffer rows[],
               size_t *cursor_row, size_t *cursor_column)
{
    size_t index = pane->lines.count, total = 0;
    while (index > 0 && total < height)
        total += rows_of(pane, --index, width);
    size_t hidden = total > height ? total - height : 0;

    *cursor_row = *cursor_column = 0;
    for (size_t row = 0; index < pane->lines.count; row += rows_of(pane, index++, width)) {
        const struct pane_line *line = &pane->lines.items[index];
        for (size_t i = 0; i < line->codes.count; i++) {
            if (row + i / width >= hidden)
                utf8_add(&rows[row + i / width - hidden], line->codes.items[i]);
        }
        if (index == pane->row && row + pane->column / width >= hidden) {
            *cursor_row = row + pane->column / width - hidden;
            *cursor_column = pane->column % width;
        }
    }
}
