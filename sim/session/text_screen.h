/* What text looks like once the commands in it have been obeyed: those of the MMIO display, which
 * clear it and move its cursor. A screen follows one text, and can take it a part at a time. */
#ifndef PHOBOS_SESSION_TEXT_SCREEN_H
#define PHOBOS_SESSION_TEXT_SCREEN_H

#include "session/text_grid.h"

/* Zeroed, it has followed nothing. Out of memory, it ignores the cursor's moves. */
struct text_screen {
    size_t followed;        /* bytes of the text */
    size_t start;           /* of the text since the last command */
    struct text_grid *grid; /* NULL until the cursor is moved */
};

void text_screen_free(struct text_screen *screen);
void text_screen_copy(struct text_screen *to, const struct text_screen *from);

/* These append a command to a text that has no control characters but tabs and line feeds. */
void text_screen_add_clear(struct buffer *text);
void text_screen_add_move(struct buffer *text, size_t row, size_t column);

/* Follows `text` through the character or command that reaches offset `end`. */
void text_screen_follow(struct text_screen *screen, struct text text, size_t end);

/* What it shows, which is a part of `text` or is made in `scratch`. */
struct text text_screen_show(const struct text_screen *screen, struct text text,
                             struct buffer *scratch);

#endif
