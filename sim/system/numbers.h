/* Numbers written and read as Java does, and so MARS. */
#ifndef PHOBOS_SYSTEM_NUMBERS_H
#define PHOBOS_SYSTEM_NUMBERS_H

#include "support/buffer.h"

/* Appends the fewest digits that read back as `value`: 1.5, 100.0, 1.0E7, NaN, -Infinity. */
void number_add_float(struct buffer *out, float value);
void number_add_double(struct buffer *out, double value);

/* Appends a signed or unsigned 32-bit integer in decimal. */
void number_add_integer(struct buffer *out, int64_t value);

/* An optional sign and decimal digits that fit in 32 bits, with nothing around them. */
bool number_parse_int(struct text text, int32_t *value);

/* A number such as 1.5, -2e3, 1f, 0x1.8p1, NaN or Infinity, with any white space around it. A
 * `single` is rounded once, to single precision. */
bool number_parse_real(struct text text, bool single, double *value);

#endif
