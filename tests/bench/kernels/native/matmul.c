#include "kernel.h"

static uint32_t matrix[32][32];

uint32_t kernel_round(uint32_t checksum)
{
    if (!matrix[0][0]) {
        for (int i = 0; i < 1024; i++)
            matrix[i / 32][i % 32] = 4 * i ^ 0x155;
    }
    for (int row = 0; row < 32; row++) {
        for (int column = 0; column < 32; column++) {
            uint32_t dot = 0;
            for (int i = 0; i < 32; i++)
                dot += matrix[row][i] * matrix[i][column];
            checksum = 3 * checksum + dot;
        }
    }
    return checksum;
}
