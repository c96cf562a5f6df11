#include "kernel.h"

static int picture[1024];

static int *address(int row, int column)
{
    return &picture[(row & 31) * 32 + (column & 31)];
}

static int blur(int row, int column)
{
    int value = *address(row - 1, column) + column + *address(row, column + 1) + 7;
    *address(row, column) = value & 255;
    return value;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int row = 0; row < 32; row++) {
        for (int column = 0; column < 32; column++)
            checksum += blur(row, column);
    }
    return checksum;
}
