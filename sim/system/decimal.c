#include "system/decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The least number of DECIMAL_DIGITS digits. */
#define LEAST_SCALED UINT64_C(10000000000000000)

enum {
    MOST_EXACT_POWER = 22 /* of ten, in a double */
};

/* This suits any number, but takes microseconds. */
static struct decimal find_by_printing(double magnitude, bool single)
{
    char string[DECIMAL_DIGITS + 16];
    int count = 1;
    double read;
    do {
        snprintf(string, sizeof string, "%.*e", count++, magnitude);
        read = single ? strtof(string, NULL) : strtod(string, NULL);
    } while (count < DECIMAL_DIGITS && read != magnitude);

    struct decimal decimal = {{string[0]}, count, (int)strtol(string + count + 2, NULL, 10)};
    memcpy(decimal.digits + 1, string + 2, (size_t)count - 1);
    return decimal;
}

/* A number, multiplied exactly by the power of ten that gives it DECIMAL_DIGITS whole digits. */
struct scaled {
    uint64_t whole;
    double fraction;
    double room_below, room_above; /* half of the way to each neighbour of the number */
    int exponent;
};

static double neighbour(double magnitude, bool single, float towards)
{
    return single ? nextafterf((float)magnitude, towards) : nextafter(magnitude, towards);
}

/* False if the number is too small or too large. */
static bool scale(double magnitude, bool single, struct scaled *scaled)
{
    scaled->exponent = (int)floor(log10(magnitude));
    int places = DECIMAL_DIGITS - 1 - scaled->exponent;
    if (places < 0 || places > MOST_EXACT_POWER)
        return false;
    double power = 1;
    while (places-- > 0)
        power *= 10;

    /* A product so large is rounded to a whole number, and fma gives just what that left out. */
    double product = magnitude * power, rest = fma(magnitude, power, -product);
    scaled->whole = (uint64_t)((int64_t)product + (int64_t)floor(rest));
    scaled->fraction = rest - floor(rest);
    scaled->room_below = (magnitude - neighbour(magnitude, single, 0)) / 2 * power;
    scaled->room_above = (neighbour(magnitude, single, INFINITY) - magnitude) / 2 * power;
    return scaled->whole >= LEAST_SCALED && scaled->whole < 10 * LEAST_SCALED;
}

/* The nearest multiple of `unit`, or the even one of two. */
static uint64_t round_to(const struct scaled *scaled, uint64_t unit)
{
    uint64_t units = scaled->whole / unit;
    uint64_t halves = 2 * (scaled->whole % unit) + (scaled->fraction >= 0.5);
    bool is_tie = halves == unit && (scaled->fraction == 0 || scaled->fraction == 0.5);
    if (is_tie ? units % 2 == 1 : halves >= unit)
        units++;
    return units * unit;
}

/* The quick way, for numbers from a millionth to 10^17. False if it cannot tell. */
static bool find_by_scaling(double magnitude, bool single, struct decimal *decimal)
{
    struct scaled scaled;
    if (!scale(magnitude, single, &scaled))
        return false;
    uint64_t rounded = 0;
    for (uint64_t unit = LEAST_SCALED / 10; unit > 0; unit /= 10) {
        rounded = round_to(&scaled, unit);
        double error = (double)((int64_t)rounded - (int64_t)scaled.whole) - scaled.fraction;
        double room = error < 0 ? scaled.room_below : scaled.room_above;
        if (fabs(error) == room)
            return false;
        if (fabs(error) < room)
            break;
    }
    *decimal = (struct decimal){.count = DECIMAL_DIGITS, .exponent = scaled.exponent};
    if (rounded == 10 * LEAST_SCALED) {
        rounded = LEAST_SCALED;
        decimal->exponent++;
    }
    for (int i = DECIMAL_DIGITS - 1; i >= 0; i--, rounded /= 10)
        decimal->digits[i] = (char)('0' + rounded % 10);
    return true;
}

struct decimal decimal_shortest(double magnitude, bool single)
{
    struct decimal decimal = {"0", 1};
    if (magnitude > 0 && !find_by_scaling(magnitude, single, &decimal))
        decimal = find_by_printing(magnitude, single);
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.count--;
    return decimal;
}
