#include "kernel.h"

static int escape_time(double left, double bottom)
{
    double x = left, y = bottom;
    int time = 0;
    for (; time < 50 && x * x + y * y <= 4; time++) {
        double next = x * x - y * y + left;
        y = 2 * (x * y) + bottom;
        x = next;
    }
    return time;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int row = 0; row < 32; row++) {
        for (int column = 0; column < 40; column++)
            checksum += escape_time(column * 0.0625 - 2, row * 0.0625 - 1);
    }
    return checksum;
}
