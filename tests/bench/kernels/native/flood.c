#include "kernel.h"

static bool grid[64][64];

static int flood(int row, int column)
{
    if (!grid[row][column])
        return 0;
    grid[row][column] = false;
    int count = 1 + flood(row + 1, column);
    count += flood(row - 1, column);
    count += flood(row, column + 1);
    return count + flood(row, column - 1);
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int row = 1; row < 63; row++) {
        for (int column = 1; column < 63; column++)
            grid[row][column] = true;
    }
    return checksum + flood(31, 31);
}
