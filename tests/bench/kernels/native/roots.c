#include "kernel.h"

#include <math.h>

static double newton(double square)
{
    double root = square;
    do {
        root = (root + square / root) * 0.5;
    } while (fabs(root * root - square) >= 0.001);
    return root;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int number = 500; number > 0; number--) {
        double root = newton(number);
        checksum += (int)(float)((root - sqrt(number)) * 1e6 + root);
    }
    return checksum;
}
