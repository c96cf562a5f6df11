#include "session/text_grid.h"

#include "support/utf8.h"

void text_grid_clear(struct text_grid *grid)
{
    memset(grid->cells, 0, grid->height * sizeof *grid->cells);
    grid->row = grid->column = grid->height = 0;
}

void text_grid_move(struct text_grid *grid, size_t row, size_t column)
{
    grid->row = row < GRID_ROWS ? row : GRID_ROWS - 1;
    grid->column = column < GRID_COLUMNS ? column : GRID_COLUMNS - 1;
}

static void next_row(struct text_grid *grid)
{
    grid->column = 0;
    if (++grid->row < GRID_ROWS)
        return;
    /* Half at a time, so that a flood of lines costs little. */
    size_t half = sizeof grid->cells / 2;
    grid->row = GRID_ROWS / 2;
    memcpy(grid->cells, grid->cells + grid->row, half);
    memset(grid->cells + grid->row, 0, half);
}

void text_grid_put(struct text_grid *grid, uint32_t code)
{
    if (code == '\n' || grid->column == GRID_COLUMNS)
        next_row(grid);
    if (code == '\n')
        return;
    grid->cells[grid->row][grid->column++] = code;
    if (grid->height <= grid->row)
        grid->height = grid->row + 1;
}

static size_t row_length(const struct text_grid *grid, size_t row)
{
    size_t length = GRID_COLUMNS;
    while (length > 0 && grid->cells[row][length - 1] == 0)
        length--;
    return length;
}

void text_grid_write(const struct text_grid *grid, struct buffer *out)
{
    size_t last_written = 0;
    for (size_t row = 0; row < grid->height; row++) {
        size_t length = row_length(grid, row);
        if (length == 0)
            continue;
        buffer_repeat(out, '\n', row - last_written);
        last_written = row;
        for (size_t column = 0; column < length; column++)
            utf8_add(out, grid->cells[row][column] ? grid->cells[row][column] : ' ');
    }
}
