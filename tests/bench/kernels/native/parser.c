#include "kernel.h"

static const char formula[] =
    "(12+x)*(3-(45*x+6)*(7+8*(9-x)))+((x*x-10)*(11+(x-2)*(x+13)))*14-(((x+1)*2+3)*4+5)*678";
static const char *cursor;
static uint32_t x;

static uint32_t sum(void);

static uint32_t factor(void)
{
    uint32_t value = 0;
    if (*cursor == '(') {
        cursor++;
        value = sum();
        cursor++;
    } else if (*cursor == 'x') {
        value = x;
        cursor++;
    } else {
        while (*cursor >= '0')
            value = 10 * value + (*cursor++ - '0');
    }
    return value;
}

static uint32_t product(void)
{
    uint32_t value = factor();
    while (*cursor == '*') {
        cursor++;
        value *= factor();
    }
    return value;
}

static uint32_t sum(void)
{
    uint32_t value = product();
    while (*cursor == '+' || *cursor == '-') {
        if (*cursor++ == '+')
            value += product();
        else
            value -= product();
    }
    return value;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (x = 100; x > 0; x--) {
        cursor = formula;
        checksum += sum();
    }
    return checksum;
}
