/* How numbers are spelled. MARS leaves that to Java, so these are Java's rules. */
#ifndef PHOBOS_SOURCE_NUMBER_H
#define PHOBOS_SOURCE_NUMBER_H

#include "program/dialect.h"

#include <stdint.h>

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

enum integer_spelling {
    NOT_AN_INTEGER,
    INTEGER_FITS,
    INTEGER_WRAPS,     /* decimal beyond 32 bits, of which MARS keeps the low ones */
    INTEGER_TOO_LARGE, /* any other that does not fit, which MARS refuses */
};

/* Reads a decimal, hex or leading-zero octal integer with an optional sign. `*value` is set if it
 * fits or wraps. */
enum integer_spelling number_integer(struct text text, uint32_t *value);

/* Likewise, with the radixes of a dialect. */
enum integer_spelling number_integer_in(const struct dialect *dialect, struct text text,
                                        uint32_t *value);

/* The value of a hex digit, or 16 for any other character. */
unsigned number_digit(char c);

/* Whether `text` is a real number: 1.5, .5, 2e-3, 1f, 0x1.8p1, NaN or Infinity, perhaps signed. */
bool number_is_real(struct text text);

/* The nearest double to a real number. False when out of memory. */
bool number_real(struct text text, double *value);

#endif
