/* A clock for waiting and pacing. It never goes back, and starts at no time in particular. */
#ifndef PHOBOS_PLATFORM_MONOTONIC_H
#define PHOBOS_PLATFORM_MONOTONIC_H

#include <stdint.h>

int64_t monotonic_us(void);

static inline int64_t monotonic_ms(void)
{
    return monotonic_us() / 1000;
}

#endif
