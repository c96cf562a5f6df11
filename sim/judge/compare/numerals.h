/* The numbers that stand in a program's output. */
#ifndef PHOBOS_JUDGE_COMPARE_NUMERALS_H
#define PHOBOS_JUDGE_COMPARE_NUMERALS_H

#include "support/text.h"

struct numeral {
    struct text text; /* with its sign */
    double value;
    bool whole;
};

/* Finds the next number from `*at`, and moves that past it. The dash in 1-100 is no sign, nor the
 * dot in No.5 a point. */
bool numeral_next(struct text text, size_t *at, struct numeral *number);

/* The same for a number whose digits begin before `end`, which is within the text. */
bool numeral_next_before(struct text text, size_t *at, size_t end, struct numeral *number);

/* The digits of a whole decimal number, from the first that is not 0; else nothing. */
struct text numeral_digits(const struct numeral *number);

#endif
