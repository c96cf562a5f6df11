#include "session/text_screen.h"

#include "support/utf8.h"

#include <stdlib.h>

enum {
    CLEAR = '\f',
    MOVE = '\a', /* and then a byte for the row, and one for the column */
    MOVE_SIZE = 3,
};

void text_screen_free(struct text_screen *screen)
{
    free(screen->grid);
    *screen = (struct text_screen){0};
}

void text_screen_copy(struct text_screen *to, const struct text_screen *from)
{
    text_screen_free(to);
    *to = *from;
    to->grid = from->grid ? malloc(sizeof *to->grid) : NULL;
    if (to->grid)
        *to->grid = *from->grid;
}

void text_screen_add_clear(struct buffer *text)
{
    buffer_add_char(text, CLEAR);
}

static char as_byte(size_t number)
{
    return (char)(number < UINT8_MAX ? number : UINT8_MAX);
}

void text_screen_add_move(struct buffer *text, size_t row, size_t column)
{
    buffer_add(text, (char[]){MOVE, as_byte(row), as_byte(column)}, MOVE_SIZE);
}

/* Takes one character or command from `rest`. */
static void follow_one(struct text_screen *screen, struct text *rest)
{
    if (rest->data[0] == MOVE && rest->size >= MOVE_SIZE) {
        if (!screen->grid)
            screen->grid = calloc(1, sizeof *screen->grid);
        if (screen->grid)
            text_grid_move(screen->grid, (uint8_t)rest->data[1], (uint8_t)rest->data[2]);
        *rest = text_from(*rest, MOVE_SIZE);
        return;
    }
    uint32_t code = utf8_next(rest);
    if (screen->grid && code == CLEAR)
        text_grid_clear(screen->grid);
    else if (screen->grid)
        text_grid_put(screen->grid, code);
}

void text_screen_follow(struct text_screen *screen, struct text text, size_t end)
{
    while (screen->followed < end) {
        struct text rest = text_from(text, screen->followed);
        bool is_command = rest.data[0] == CLEAR || rest.data[0] == MOVE;
        follow_one(screen, &rest);
        screen->followed = text.size - rest.size;
        if (is_command)
            screen->start = screen->followed;
    }
}

struct text text_screen_show(const struct text_screen *screen, struct text text,
                             struct buffer *scratch)
{
    if (!screen->grid)
        return text_slice(text, screen->start, screen->followed);
    buffer_truncate(scratch, 0);
    text_grid_write(screen->grid, scratch);
    return buffer_text(scratch);
}
