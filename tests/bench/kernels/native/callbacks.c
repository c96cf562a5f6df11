#include "kernel.h"

static uint32_t array[500];

static uint32_t triple(uint32_t a)
{
    return 3 * a;
}

static uint32_t scramble(uint32_t a)
{
    return a ^ a >> 7;
}

static uint32_t square(uint32_t a)
{
    return a * a;
}

static uint32_t negate(uint32_t a)
{
    return -a;
}

static uint32_t plus(uint32_t a, uint32_t b)
{
    return a + b;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return (int32_t)a >= (int32_t)b ? a : b;
}

static uint32_t mix(uint32_t a, uint32_t b)
{
    return a << 1 ^ b;
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return (int32_t)a <= (int32_t)b ? a : b;
}

uint32_t (*mappers[])(uint32_t) = {triple, scramble, square, negate};
uint32_t (*folders[])(uint32_t, uint32_t) = {plus, larger, mix, smaller};

uint32_t kernel_round(uint32_t checksum)
{
    for (int each = 0; each < 4; each++) {
        for (int i = 0; i < 500; i++)
            array[i] = mappers[each](array[i]) + 500 - i;
        uint32_t value = 0;
        for (int i = 0; i < 500; i++)
            value = folders[each](value, array[i]);
        checksum += value;
    }
    return checksum;
}
