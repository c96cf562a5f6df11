/* Compiled apart from the kernel, so that the compiler cannot merge the rounds. */
#include "kernel.h"

#include <stdio.h>

int main(void)
{
    int rounds;
    if (scanf("%d", &rounds) != 1)
        return 1;
    uint32_t checksum = 0;
    while (rounds-- > 0)
        checksum = kernel_round(checksum);
    printf("%u\n", checksum);
    return 0;
}
