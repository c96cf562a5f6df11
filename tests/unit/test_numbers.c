/* The expected texts are what Java's Float.toString and Double.toString specify. */
#include "dice.h"
#include "support/bytes.h"
#include "system/decimal.h"
#include "system/numbers.h"
#include "unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    double value;
    bool single;
    const char *text;
} written[] = {
    {0, false, "0.0"},
    {-0.0, true, "-0.0"},
    {100, true, "100.0"},
    {0.001, false, "0.001"},
    {0.00099, false, "9.9E-4"},
    {9999999, true, "9999999.0"},
    {1e7, true, "1.0E7"},
    {0.1, true, "0.1"},
    {0.1 + 0.2, false, "0.30000000000000004"},
    {2147483648.0, true, "2.1474836E9"},
    {2e23, false, "2.0E23"},
    {1.4e-45, true, "1.4E-45"},
    {4.9e-324, false, "4.9E-324"},
    {-INFINITY, false, "-Infinity"},
    {NAN, true, "NaN"},
};

static void write_real(struct buffer *out, double value, bool single)
{
    if (single)
        number_add_float(out, (float)value);
    else
        number_add_double(out, value);
}

START_TEST(reals_are_written_as_in_java)
{
    struct buffer out = {0};
    write_real(&out, written[_i].value, written[_i].single);
    ck_assert_str_eq(buffer_string(&out), written[_i].text);
    buffer_free(&out);
}
END_TEST

START_TEST(what_is_written_reads_back)
{
    struct dice dice = {1};
    for (int i = 0; i < 4000; i++) {
        bool single = i % 2;
        uint64_t bits = (uint64_t)dice_word(&dice) << 32 | dice_word(&dice);
        double value = single ? float_from_bits((uint32_t)bits) : double_from_bits(bits), read;
        struct buffer out = {0};
        write_real(&out, value, single);
        ck_assert(number_parse_real(buffer_text(&out), single, &read));
        ck_assert_msg(read == value || (isnan(read) && isnan(value)), "%s", buffer_string(&out));
        buffer_free(&out);
    }
}
END_TEST

/* Whole numbers, short decimals and the neighbours of powers are where ties and carries are. */
static double awkward_number(struct dice *dice)
{
    uint32_t word = dice_word(dice);
    int power = (int)(dice_word(dice) % 26) - 8;
    switch (dice_word(dice) % 5) {
    case 0:
        return ldexp(word >> word % 32 | 1, power);
    case 1:
        return (word % 1000 + 1) * pow(10, power);
    case 2:
        return nextafter(pow(10, power), word % 2 ? 0 : INFINITY);
    case 3:
        return ldexp(1, 3 * power);
    default:
        return (word + 1.0) / (dice_word(dice) + 1.0) * pow(10, power);
    }
}

START_TEST(digits_are_the_fewest_of_printf_that_read_back)
{
    struct dice dice = {2};
    for (int i = 0; i < 20000; i++) {
        bool single = i % 2;
        double value = single ? (float)awkward_number(&dice) : awkward_number(&dice);
        char wanted[40], found[40];
        int places = 0;
        do
            snprintf(wanted, sizeof wanted, "%.*e", ++places, value);
        while ((single ? strtof(wanted, NULL) : strtod(wanted, NULL)) != value);

        struct decimal decimal = decimal_shortest(value, single);
        ck_assert_int_le(decimal.count, places + 1);
        memset(decimal.digits + decimal.count, '0', (size_t)(places + 1 - decimal.count));
        snprintf(found, sizeof found, "%c.%.*se%+03d", decimal.digits[0], places,
                 decimal.digits + 1, decimal.exponent);
        ck_assert_str_eq(found, wanted);
    }
}
END_TEST

START_TEST(malformed_numbers_are_refused)
{
    const char *reals[] = {"", ".", "1e", "inf", "nan", "0x10", "1.5ff", "1,5", "--1", "1 2"};
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        ck_assert_msg(!number_parse_real(text_of(reals[i]), false, &(double){0}), "%s", reals[i]);
    ck_assert(!number_parse_real((struct text){"1\0002", 3}, false, &(double){0}));

    const char *integers[] = {"", "-", "+-1", "2147483648", "-2147483649", "0x1", "1.0", " 1"};
    int32_t value;
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        ck_assert_msg(!number_parse_int(text_of(integers[i]), &value), "%s", integers[i]);
    ck_assert(number_parse_int(text_of("-2147483648"), &value));
    ck_assert_int_eq(value, INT32_MIN);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reals_are_written_as_in_java, 0, COUNT_OF(written));
    tcase_add_test(tests, what_is_written_reads_back);
    tcase_add_test(tests, digits_are_the_fewest_of_printf_that_read_back);
    tcase_add_test(tests, malformed_numbers_are_refused);
}
