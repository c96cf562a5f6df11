#include "kernel.h"

static int array[200];

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 0; i < 200; i++)
        array[i] = next_random() >> 16;
    for (int last = 199; last > 0; last--) {
        for (int i = 0; i < last; i++) {
            int first = array[i];
            if (first > array[i + 1]) {
                array[i] = array[i + 1];
                array[i + 1] = first;
            }
        }
    }
    return checksum + array[100];
}
