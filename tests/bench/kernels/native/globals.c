#include "kernel.h"

int ball_x = 5, ball_y = 9, speed_x = 1, speed_y = -1, width = 61, height = 37;
uint32_t bounces;

static void move(int *place, int *speed, int limit)
{
    *place += *speed;
    if (*place <= 0 || *place >= limit) {
        *speed = -*speed;
        bounces++;
    }
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int frame = 0; frame < 5000; frame++) {
        move(&ball_x, &speed_x, width);
        move(&ball_y, &speed_y, height);
        checksum += (ball_y * width + ball_x) ^ bounces;
    }
    return checksum;
}
