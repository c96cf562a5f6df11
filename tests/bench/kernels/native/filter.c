#include "kernel.h"

static const float taps[] = {0.03125F, 0.09375F, 0.15625F, 0.21875F,
                             0.21875F, 0.15625F, 0.09375F, 0.03125F};
static float samples[1008];

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 0; i < 1008; i++)
        samples[i] = (float)(next_random() >> 20);
    for (int i = 0; i < 1000; i++) {
        float sum = 0;
        for (int tap = 0; tap < 8; tap++)
            sum += taps[tap] * samples[i + tap];
        samples[i] = sum;
        checksum += (int)sum;
    }
    return checksum;
}
