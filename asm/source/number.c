#include "source/number.h"

#include "support/buffer.h"

#include <stdlib.h>

unsigned number_digit(char c)
{
    char lower = ascii_lower(c);
    return is_digit(c)                    ? (unsigned)(c - '0')
           : lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10)
                                          : 16;
}

/* Drops the first character if it is one of the lower-case `choices`, in either case. */
static bool take(struct text *text, const char *choices)
{
    for (; text->size > 0 && *choices; choices++) {
        if (ascii_lower(text->data[0]) == *choices) {
            *text = (struct text){text->data + 1, text->size - 1};
            return true;
        }
    }
    return false;
}

static bool take_hex_prefix(struct text *text)
{
    if (text->size < 2 || text->data[0] != '0' || ascii_lower(text->data[1]) != 'x')
        return false;
    *text = (struct text){text->data + 2, text->size - 2};
    return true;
}

static size_t take_digits(struct text *text, unsigned radix)
{
    size_t count = 0;
    while (count < text->size && number_digit(text->data[count]) < radix)
        count++;
    *text = (struct text){text->data + count, text->size - count};
    return count;
}

/* The low 32 bits of the digits' value, with bit 32 set if there are more. False if there are no
 * digits or something else is among them. */
static bool read_digits(struct text digits, unsigned radix, uint64_t *value)
{
    uint64_t low = 0;
    uint64_t high = 0;
    for (size_t i = 0; i < digits.size; i++) {
        unsigned digit = number_digit(digits.data[i]);
        if (digit >= radix)
            return false;
        low = (low & UINT32_MAX) * radix + digit;
        high |= low >> 32;
    }
    *value = (low & UINT32_MAX) | (uint64_t)(high != 0) << 32;
    return digits.size > 0;
}

enum integer_spelling number_integer(struct text text, uint32_t *value)
{
    bool negative = take(&text, "-");
    bool has_sign = negative || take(&text, "+");
    unsigned radix = take_hex_prefix(&text) ? 16 : text.size > 1 && text.data[0] == '0' ? 8 : 10;
    uint64_t magnitude;
    bool spelled = read_digits(text, radix, &magnitude);
    if (spelled && magnitude <= (uint64_t)INT32_MAX + negative) {
        *value = negative ? 0U - (uint32_t)magnitude : (uint32_t)magnitude;
        return INTEGER_FITS;
    }

    /* What is no signed integer gets a second chance, as eight hex digits or as decimal. */
    if (has_sign || (radix == 16 ? !spelled || text.size != 8 : !read_digits(text, 10, &magnitude)))
        return spelled ? INTEGER_TOO_LARGE : NOT_AN_INTEGER;
    *value = (uint32_t)magnitude;
    return magnitude > UINT32_MAX ? INTEGER_WRAPS : INTEGER_FITS;
}

/* Drops what marks a radix that the dialect reads in its own way, and returns it; else 0. */
static unsigned take_own_radix(const struct dialect *dialect, struct text *text)
{
    if (!take(text, "0"))
        return 0;
    if (dialect->radix_prefixes && take(text, "b"))
        return 2;
    if (dialect->radix_prefixes && take(text, "o"))
        return 8;
    if (!dialect->no_octal)
        return 0;
    return take(text, "x") ? 16 : 10;
}

enum integer_spelling number_integer_in(const struct dialect *dialect, struct text text,
                                        uint32_t *value)
{
    struct text digits = text;
    bool negative = take(&digits, "-");
    unsigned radix = take_own_radix(dialect, &digits);
    uint64_t magnitude;
    if (radix == 0 || !read_digits(digits, radix, &magnitude))
        return number_integer(text, value);
    *value = negative ? 0U - (uint32_t)magnitude : (uint32_t)magnitude;
    return magnitude > UINT32_MAX ? INTEGER_WRAPS : INTEGER_FITS;
}

bool number_is_real(struct text text)
{
    take(&text, "+-");
    if (text_is(text, "NaN") || text_is(text, "Infinity"))
        return true;

    bool hex = take_hex_prefix(&text);
    size_t digits = take_digits(&text, hex ? 16 : 10);
    if (take(&text, "."))
        digits += take_digits(&text, hex ? 16 : 10);
    if (take(&text, hex ? "p" : "e")) {
        take(&text, "+-");
        if (take_digits(&text, 10) == 0)
            return false;
    } else if (hex) {
        return false;
    }
    take(&text, "fd");
    return digits > 0 && text.size == 0;
}

bool number_real(struct text text, double *value)
{
    struct buffer copy = {0};
    buffer_add_text(&copy, text);
    *value = strtod(buffer_string(&copy), NULL);
    bool copied = !copy.failed;
    buffer_free(&copy);
    return copied;
}
