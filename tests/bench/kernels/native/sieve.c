#include "kernel.h"

static char composite[30000];

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 0; i < 30000; i++)
        composite[i] = 0;
    for (int i = 2; i < 30000; i++) {
        if (composite[i])
            continue;
        checksum++;
        for (int j = 2 * i; j < 30000; j += i)
            composite[j] = 1;
    }
    return checksum;
}
