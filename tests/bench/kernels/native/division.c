#include "kernel.h"

static int gcd(int a, int b)
{
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static int digit_sum(int number)
{
    int sum = 0;
    for (; number; number /= 10)
        sum += number % 10;
    return sum;
}

uint32_t kernel_round(uint32_t checksum)
{
    for (int i = 1000; i > 0; i--) {
        int number = next_random() >> 8;
        checksum += gcd(number, i + 5000) + digit_sum(number);
    }
    return checksum;
}
