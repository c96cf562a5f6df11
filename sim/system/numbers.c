#include "system/numbers.h"

#include "system/decimal.h"

#include <math.h>
#include <stdlib.h>

/* Appends the digits with the point after `whole` of them, and at least one on either side. */
static void add_with_point(struct buffer *out, const struct decimal *decimal, int whole)
{
    int end = decimal->count > whole ? decimal->count : whole + 1;
    for (int i = whole > 0 ? 0 : whole - 1; i < end; i++) {
        if (i == whole)
            buffer_add_char(out, '.');
        buffer_add_char(out, (char)(i >= 0 && i < decimal->count ? decimal->digits[i] : '0'));
    }
}

static void add_real(struct buffer *out, double value, bool single)
{
    if (isnan(value)) {
        buffer_add_string(out, "NaN");
        return;
    }
    if (signbit(value))
        buffer_add_char(out, '-');
    if (isinf(value)) {
        buffer_add_string(out, "Infinity");
        return;
    }
    struct decimal decimal = decimal_shortest(fabs(value), single);
    bool plain = decimal.exponent >= -3 && decimal.exponent < 7;
    add_with_point(out, &decimal, plain ? decimal.exponent + 1 : 1);
    if (!plain)
        buffer_printf(out, "E%d", decimal.exponent);
}

void number_add_float(struct buffer *out, float value)
{
    add_real(out, value, true);
}

void number_add_double(struct buffer *out, double value)
{
    add_real(out, value, false);
}

void number_add_integer(struct buffer *out, int64_t value)
{
    char digits[24];
    char *start = digits + sizeof digits;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--start = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0)
        *--start = '-';
    buffer_add(out, start, (size_t)(digits + sizeof digits - start));
}

/* Removes the first character if it is one of `set`. */
static bool take(struct text *text, const char *set)
{
    if (text->size == 0 || text->data[0] == '\0' || !strchr(set, text->data[0]))
        return false;
    text->data++;
    text->size--;
    return true;
}

static size_t take_digits(struct text *text, bool hex)
{
    size_t count = 0;
    while (take(text, hex ? "0123456789abcdefABCDEF" : "0123456789"))
        count++;
    return count;
}

bool number_parse_int(struct text text, int32_t *value)
{
    bool negative = text_starts_with(text, "-");
    take(&text, "+-");
    int64_t magnitude = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return false;
        magnitude = magnitude * 10 + (text.data[i] - '0');
        if (magnitude > (int64_t)INT32_MAX + negative)
            return false;
    }
    *value = (int32_t)(negative ? -magnitude : magnitude);
    return text.size > 0;
}

static bool is_real(struct text text)
{
    take(&text, "+-");
    if (text_is(text, "NaN") || text_is(text, "Infinity"))
        return true;
    struct text after_prefix = text;
    bool hex = take(&after_prefix, "0") && take(&after_prefix, "xX");
    if (hex)
        text = after_prefix;
    size_t digits = take_digits(&text, hex);
    if (take(&text, "."))
        digits += take_digits(&text, hex);
    bool has_exponent = take(&text, hex ? "pP" : "eE");
    if (has_exponent) {
        take(&text, "+-");
        if (take_digits(&text, false) == 0)
            return false;
    }
    take(&text, "fFdD");
    return digits > 0 && text.size == 0 && (has_exponent || !hex);
}

bool number_parse_real(struct text text, bool single, double *value)
{
    text = text_trim(text);
    if (!is_real(text))
        return false;
    struct buffer copy = {0};
    buffer_add_text(&copy, text);
    const char *string = buffer_string(&copy);
    double read = single ? strtof(string, NULL) : strtod(string, NULL);
    *value = isnan(read) ? fabs(read) : read;
    bool whole = !copy.failed;
    buffer_free(&copy);
    return whole;
}
