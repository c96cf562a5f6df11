/* The program's console as lines of text, so that it can be shown beside the picture at any width.
 * It follows the control characters and the few escape sequences that move the cursor or clear, and
 * drops the rest. */
#ifndef PHOBOS_TERMINAL_DEVICES_SCROLLBACK_H
#define PHOBOS_TERMINAL_DEVICES_SCROLLBACK_H

#include "session/escape.h"
#include "support/buffer.h"
#include "support/vec.h"

/* Zeroed, it is empty and ready. Out of memory, it loses text. */
struct scrollback {
    VEC(struct scrollback_line) lines; /* the latest few hundred */
    size_t row, column;                /* of the cursor, which may lie beyond the text */
    size_t widest;                     /* of all lines so far */
    struct escape_parser escapes;
};

/* One column. The second column of a wide character has the code 0. */
struct scrollback_cell {
    uint32_t code;
    uint32_t accents[2]; /* 0 where there is none */
};

struct scrollback_line {
    VEC(struct scrollback_cell) cells;
};

void scrollback_write(struct scrollback *scrollback, struct text utf8);
void scrollback_free(struct scrollback *scrollback);

/* Wraps the text at `width` and appends its last rows, at most `height`, to `rows`, one to each.
 * Gives the cursor's place among them. */
void scrollback_show(const struct scrollback *scrollback, size_t width, size_t height,
                     struct buffer rows[], size_t *cursor_row, size_t *cursor_column);

#endif
