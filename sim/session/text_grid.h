/* The console of a program that moves the MMIO display's cursor. As in MARS, the first move blanks
 * the display, and from then on each character replaces the one under the cursor. */
#ifndef PHOBOS_SESSION_TEXT_GRID_H
#define PHOBOS_SESSION_TEXT_GRID_H

#include "support/buffer.h"

#include <stdint.h>

/* MARS's depend on the size of its window. */
enum {
    GRID_ROWS = 100,
    GRID_COLUMNS = 200,
};

/* Zeroed, it is blank. */
struct text_grid {
    uint32_t cells[GRID_ROWS][GRID_COLUMNS]; /* 0 where nothing was written */
    size_t row, column;                      /* of the cursor */
    size_t height;                           /* no row from here down has been written */
};

/* Blanks it, and puts the cursor at its start. */
void text_grid_clear(struct text_grid *grid);

/* A place outside the grid is taken for the nearest inside. */
void text_grid_move(struct text_grid *grid, size_t row, size_t column);

/* A full row goes on in the next, and below the last the text moves up. */
void text_grid_put(struct text_grid *grid, uint32_t code);

/* Appends the rows as lines, without the blanks after and below the text. */
void text_grid_write(const struct text_grid *grid, struct buffer *out);

#endif
