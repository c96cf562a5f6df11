/* The digits with which Java prints a floating-point number. */
#ifndef PHOBOS_SYSTEM_DECIMAL_H
#define PHOBOS_SYSTEM_DECIMAL_H

#include <stdbool.h>

enum {
    DECIMAL_DIGITS = 17
};

struct decimal {
    char digits[DECIMAL_DIGITS + 1];
    int count;    /* without zeros at the end, but at least 1 */
    int exponent; /* of the first digit */
};

/* `magnitude`, which is finite and not negative, rounded to the fewest digits that read back as the
 * same `single` or double. Java always shows two digits, and picks the closest two even where one
 * would do. */
struct decimal decimal_shortest(double magnitude, bool single);

#endif
