/* The kernels in C. Each does the work of the assembly file of its name, and gives its checksum. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* One round. It takes the checksum so far, which begins as 0, and returns the new one. */
uint32_t kernel_round(uint32_t checksum);

static inline uint32_t next_random(void)
{
    static uint32_t seed = 12345;
    seed = seed * 1103515245 + 12345;
    return seed;
}
