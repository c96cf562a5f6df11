/* Seeded random choices for property tests. */
#ifndef PHOBOS_TESTS_DICE_H
#define PHOBOS_TESTS_DICE_H

#include <stdint.h>

struct dice {
    uint64_t state; /* the seed */
};

static inline uint32_t dice_word(struct dice *dice)
{
    uint64_t mixed = dice->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93);
    mixed = (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return (uint32_t)(mixed >> 32);
}

/* A number from 0 to `bound` - 1. */
static inline uint32_t dice_below(struct dice *dice, uint32_t bound)
{
    return (uint32_t)((uint64_t)dice_word(dice) * bound >> 32);
}

#endif
