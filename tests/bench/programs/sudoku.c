/* Makes sudokus by emptying cells of a full grid for as long as the solution stays unique. */
#include "system.h"

enum {
    CELLS = 81,
    PUZZLES = 12
};

struct grid {
    unsigned char digits[CELLS];
    unsigned short rows[9], columns[9], boxes[9];
};

static int box_of(int cell)
{
    return cell / 27 * 3 + cell % 9 / 3;
}

static void toggle(struct grid *grid, int cell, int digit)
{
    grid->digits[cell] ^= digit;
    grid->rows[cell / 9] ^= 1 << digit;
    grid->columns[cell % 9] ^= 1 << digit;
    grid->boxes[box_of(cell)] ^= 1 << digit;
}

static unsigned candidates(const struct grid *grid, int cell)
{
    return 0x3fe & ~(grid->rows[cell / 9] | grid->columns[cell % 9] | grid->boxes[box_of(cell)]);
}

static int count_bits(unsigned bits)
{
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* The empty cell with the fewest candidates, or -1 if the grid is full. */
static int tightest_cell(const struct grid *grid)
{
    int best = -1, fewest = 10;
    for (int cell = 0; cell < CELLS && fewest > 1; cell++) {
        if (grid->digits[cell])
            continue;
        int count = count_bits(candidates(grid, cell));
        if (count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    return best;
}

/* Stops counting at two. */
static int count_solutions(struct grid *grid)
{
    int cell = tightest_cell(grid), count = 0;
    if (cell < 0)
        return 1;
    for (int digit = 1; digit <= 9 && count < 2; digit++) {
        if (candidates(grid, cell) & 1 << digit) {
            toggle(grid, cell, digit);
            count += count_solutions(grid);
            toggle(grid, cell, digit);
        }
    }
    return count;
}

int main(void)
{
    for (int puzzle = 0; puzzle < PUZZLES; puzzle++) {
        struct grid grid = {0};
        for (int cell = 0; cell < CELLS; cell++)
            toggle(&grid, cell, (cell / 9 * 3 + cell / 27 + cell + puzzle) % 9 + 1);
        for (int i = 0; i < CELLS; i++) {
            int cell = (i * (3 * puzzle + 7) + puzzle) % CELLS, digit = grid.digits[cell];
            toggle(&grid, cell, digit);
            if (count_solutions(&grid) > 1)
                toggle(&grid, cell, digit);
        }
        for (int cell = 0; cell < CELLS; cell++)
            print_char(".123456789"[grid.digits[cell]]);
        print_char('\n');
    }
    return 0;
}
