#include "kernel.h"

static int fib(int n)
{
    return n <= 1 ? n : fib(n - 1) + fib(n - 2);
}

uint32_t kernel_round(uint32_t checksum)
{
    return checksum + fib(20);
}
