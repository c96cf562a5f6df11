/* Little-endian values in byte arrays, and the bits of floating-point numbers. */
#ifndef PHOBOS_SUPPORT_BYTES_H
#define PHOBOS_SUPPORT_BYTES_H

#include "support/compiler.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "phobos keeps guest memory in host order, so it needs a little-endian host"
#endif

/* Reads `size` bytes (1 to 4) as an unsigned number. */
static ALWAYS_INLINE uint32_t bytes_get(const uint8_t *bytes, uint32_t size)
{
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

/* Writes the low `size` bytes (1 to 4) of `value`. */
static ALWAYS_INLINE void bytes_put(uint8_t *bytes, uint32_t size, uint32_t value)
{
    memcpy(bytes, &value, size);
}

static ALWAYS_INLINE float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static ALWAYS_INLINE uint32_t float_to_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static ALWAYS_INLINE double double_from_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static ALWAYS_INLINE uint64_t double_to_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
