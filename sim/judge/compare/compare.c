#include "judge/compare/compare.h"

#include "judge/compare/cursor.h"
#include "judge/compare/numerals.h"
#include "judge/compare/search.h"
#include "judge/values/value_text.h"
#include "support/find.h"
#include "support/utf8.h"

#include <math.h>

enum {
    CONTEXT_BYTES = 40, /* shown before the difference in a long line */
};

#define DEFAULT_TOLERANCE 1e-5

/* The line around `offset`, or the part of a long one that leads up to it. */
static struct text line_at(struct text text, size_t offset)
{
    size_t start = offset;
    while (start > 0 && text.data[start - 1] != '\n' &&
           (offset - start < CONTEXT_BYTES || (text.data[start] & 0xc0) == 0x80))
        start--;
    struct text rest = text_from(text, start);
    return text_split(&rest, '\n');
}

static size_t line_number(struct text text, size_t offset)
{
    size_t number = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text.data[i] == '\n')
            number++;
    }
    return number;
}

/* Where a text that is over differs: at its end, or if it goes on, at the next thing that shows. */
static size_t difference_offset(const struct text_cursor *cursor, int byte, int other)
{
    size_t at = byte < 0 ? cursor->at : cursor->at - 1;
    while (other < 0 && !(cursor->flags & COMPARE_EXACT) && ascii_is_space(cursor->text.data[at]))
        at++;
    return at;
}

static void describe_lines(struct buffer *phrase, struct text wanted, struct text found,
                           size_t line)
{
    buffer_add_string(phrase, "has ");
    utf8_add_quoted(phrase, found);
    buffer_printf(phrase, " on line %zu, not ", line);
    utf8_add_quoted(phrase, wanted);
}

static struct compare_result compare_whole(struct text wanted, struct text actual, unsigned flags,
                                           struct buffer *phrase)
{
    struct text_cursor left = {wanted, flags}, right = {actual, flags};
    int a, b;
    do {
        a = text_cursor_next(&left);
        b = text_cursor_next(&right);
    } while (a == b && a >= 0);
    if (a == b)
        return (struct compare_result){true, .offset = actual.size};
    size_t wanted_at = difference_offset(&left, a, b), at = difference_offset(&right, b, a);

    struct text wanted_line = line_at(wanted, wanted_at), line = line_at(actual, at);
    if (text_equal(wanted_line, line) && (a < 0 || b < 0) && flags & COMPARE_EXACT) {
        buffer_add_string(phrase, b < 0 ? "lacks a newline at its end"
                                        : "has a newline too many at its end");
    } else if (b < 0 && (at == 0 || (wanted_line.data == wanted.data + wanted_at))) {
        buffer_add_string(phrase,
                          at == 0 ? "is empty; it should open with " : "ends before the line ");
        utf8_add_quoted(phrase, wanted_line);
    } else if (a < 0 && (wanted_at == 0 || line.data == actual.data + at)) {
        buffer_printf(phrase, "should end before line %zu, ", line_number(actual, at));
        utf8_add_quoted(phrase, line);
    } else {
        describe_lines(phrase, wanted_line, line, line_number(actual, at));
    }
    return (struct compare_result){.offset = at};
}

bool compare_numbers(double expected, double actual, bool whole,
                     const struct compare_options *comparison)
{
    if (expected == actual || !isfinite(expected) || !isfinite(actual))
        return expected == actual || (isnan(expected) && isnan(actual));
    double size = fabs(expected), allowed = whole ? 0 : DEFAULT_TOLERANCE * size;
    if (comparison->has_tolerance) /* with a little more, since 0.01 has no exact binary form */
        allowed = amount_of(comparison->tolerance, size) * (1 + 1e-9);
    return fabs(expected - actual) <= allowed;
}

/* Whole numbers may have more digits than a double holds. */
static bool is_same_number(const struct numeral *wanted, const struct numeral *found,
                           const struct compare_options *how)
{
    bool whole = wanted->whole && found->whole;
    struct text a = numeral_digits(wanted), b = numeral_digits(found);
    bool by_digits =
        whole && a.size > 0 && b.size > 0 && (!how->has_tolerance || how->tolerance.value == 0);
    return compare_numbers(wanted->value, found->value, whole, how) &&
           (!by_digits || text_equal(a, b));
}

bool compare_is_vacuous(const struct expected_text *expected)
{
    unsigned flags = expected->comparison.flags;
    size_t at = 0;
    struct numeral number;
    if (flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS))
        return !numeral_next(expected->text, &at, &number);
    return flags & COMPARE_CONTAINS &&
           (flags & COMPARE_EXACT ? expected->text : text_trim(expected->text)).size == 0;
}

static size_t count_numbers(struct text text)
{
    size_t count = 0;
    struct numeral number;
    for (size_t at = 0; numeral_next(text, &at, &number);)
        count++;
    return count;
}

static struct compare_result compare_by_numbers(const struct expected_text *expected,
                                                struct text actual, struct buffer *phrase)
{
    const struct compare_options *how = &expected->comparison;
    size_t left = 0, right = 0, index = 0;
    struct numeral wanted, found;
    bool anywhere = how->flags & COMPARE_CONTAINS && !(how->flags & COMPARE_LAST_NUMBERS);
    if (how->flags & COMPARE_LAST_NUMBERS) {
        for (size_t extra = count_numbers(actual), count = count_numbers(expected->text);
             extra > count; extra--, index++)
            numeral_next(actual, &right, &found);
    }
    bool wants, has = false, same = true;
    while (same && (wants = numeral_next(expected->text, &left, &wanted))) {
        do {
            has = numeral_next(actual, &right, &found);
            same = has && is_same_number(&wanted, &found, how);
        } while (anywhere && has && !same);
        index++;
    }
    if (same && (anywhere || !(has = numeral_next(actual, &right, &found))))
        return (struct compare_result){true, .offset = right};
    if (!has)
        buffer_printf(phrase, "lacks the number %.*s", TEXT_ARG(wanted.text));
    else if (!wants)
        buffer_printf(phrase, "has more numbers than it should, from %.*s on",
                      TEXT_ARG(text_slice(found.text, 0, CONTEXT_BYTES)));
    else
        buffer_printf(phrase, "has %.*s as number %zu, not %.*s",
                      TEXT_ARG(text_slice(found.text, 0, CONTEXT_BYTES)), index,
                      TEXT_ARG(wanted.text));
    return (struct compare_result){.offset =
                                       has ? (size_t)(found.text.data - actual.data) : NOT_FOUND};
}

static struct compare_result compare_by_pattern(const struct expected_text *expected,
                                                struct text actual, struct buffer *phrase)
{
    struct compare_result match = {.offset = NOT_FOUND};
    enum pattern_result result = pattern_search(expected->pattern, actual, &match.offset);
    match.found = result == PATTERN_FOUND;
    if (result == PATTERN_GAVE_UP)
        match.failure = "the search for a regular expression took too much work; simplify it";
    if (!match.found) {
        buffer_add_string(phrase, "has no match for ");
        utf8_add_quoted(phrase, expected->text);
    }
    return match;
}

static struct compare_result compare_by_range(struct value_range range, struct text actual,
                                              struct buffer *phrase)
{
    struct numeral number, last = {0};
    size_t at = 0, end = 0;
    for (; numeral_next(actual, &at, &number); end = at)
        last = number;
    if (end > 0 && last.value >= range.least && last.value <= range.most)
        return (struct compare_result){true, .offset = end};
    if (end == 0)
        buffer_add_string(phrase, "has no number; its last should be ");
    else
        buffer_printf(phrase, "has %.*s as its last number, not ",
                      TEXT_ARG(text_slice(last.text, 0, CONTEXT_BYTES)));
    value_add_range(phrase, range);
    return (struct compare_result){.offset = end > 0 ? end - last.text.size : NOT_FOUND};
}

struct compare_result compare_text(const struct expected_text *expected, struct text actual,
                                   struct output_seams seams, struct buffer *phrase)
{
    unsigned flags = expected->comparison.flags;
    actual = text_from(actual, 0);
    if (flags & COMPARE_RANGE)
        return compare_by_range(expected->range, actual, phrase);
    if (flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS))
        return compare_by_numbers(expected, actual, phrase);
    if (flags & COMPARE_REGEX)
        return compare_by_pattern(expected, actual, phrase);
    if (flags & COMPARE_CONTAINS)
        return compare_search(expected->text, actual, seams, flags, phrase);
    return compare_whole(expected->text, actual, flags, phrase);
}

const struct expected_text *compare_choose(const struct expected_text *expected, struct text actual,
                                           struct output_seams seams)
{
    const struct expected_text *nearest =
        expected->choices.count > 0 ? expected->choices.items : expected;
    size_t furthest = 0;
    VEC_EACH(const struct expected_text, choice, &expected->choices) {
        struct buffer unused = {0};
        struct compare_result match = compare_text(choice, actual, seams, &unused);
        buffer_free(&unused);
        if (match.found)
            return choice;
        if (match.failure || (match.offset != NOT_FOUND && match.offset > furthest)) {
            nearest = choice;
            furthest = match.failure ? NOT_FOUND : match.offset;
        }
    }
    return nearest;
}
