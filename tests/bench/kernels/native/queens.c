#include "kernel.h"

static bool column[8], rising[16], falling[16];

static int place(int row)
{
    if (row == 8)
        return 1;
    int ways = 0;
    for (int i = 0; i < 8; i++) {
        if (column[i] || rising[row + i] || falling[row - i + 7])
            continue;
        column[i] = rising[row + i] = falling[row - i + 7] = true;
        ways += place(row + 1);
        column[i] = rising[row + i] = falling[row - i + 7] = false;
    }
    return ways;
}

uint32_t kernel_round(uint32_t checksum)
{
    return checksum + place(0);
}
