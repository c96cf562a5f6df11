#include "kernel.h"

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 4096; i > 0; i--) {
        checksum ^= i & 255;
        for (int bit = 0; bit < 8; bit++)
            checksum = checksum >> 1 ^ (-(checksum & 1) & 0xedb88320);
    }
    return checksum;
}
