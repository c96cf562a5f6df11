#include "dice.h"
#include "machine/address_set.h"
#include "unit.h"

enum {
    CANDIDATES = 512
};

/* Runs of neighbours that straddle the edges of blocks, and the two ends of memory. */
static uint32_t candidate(uint32_t index)
{
    return index / 16 * 0x08000000 + index % 16 - 8;
}

START_TEST(it_agrees_with_an_array_of_flags)
{
    struct dice dice = {1};
    struct address_set set = {0};
    bool flags[CANDIDATES] = {0};
    for (int round = 0; round < 2000; round++) {
        uint32_t chosen = dice_below(&dice, CANDIDATES), count = 0, wrong = 0;
        ck_assert(address_set_toggle(&set, candidate(chosen)));
        flags[chosen] = !flags[chosen];
        for (uint32_t i = 0; i < CANDIDATES; i++) {
            count += flags[i];
            wrong += address_set_has(&set, candidate(i)) != flags[i];
        }
        ck_assert_uint_eq(wrong, 0);
        ck_assert_uint_eq(set.count, count);
    }
    address_set_free(&set);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_agrees_with_an_array_of_flags);
}
