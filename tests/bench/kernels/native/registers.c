#include "kernel.h"

static uint32_t x[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static uint32_t counter, sum, parity;

static inline void stir(int a, int b, int c, int d)
{
    x[a] += x[b];
    x[d] ^= x[a];
    x[d] = x[d] << 16 | x[d] >> 16;
    x[c] += x[d];
    x[b] ^= x[c];
    x[b] = x[b] << 12 | x[b] >> 20;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 0; i < 1000; i++) {
        stir(0, 4, 8, 12);
        stir(1, 5, 9, 13);
        stir(2, 6, 10, 14);
        stir(3, 7, 11, 15);
        stir(0, 5, 10, 15);
        stir(1, 6, 11, 12);
        stir(2, 7, 8, 13);
        stir(3, 4, 9, 14);
        counter += 0x9e3779b9;
        x[0] ^= counter;
        sum += x[5];
        parity ^= x[15];
    }
    return checksum + sum + parity;
}
