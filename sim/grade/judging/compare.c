#include "grade/judging/compare.h"

#include "grade/common/words.h"

#include <ctype.h>
#include <math.h>

enum {
    CONTEXT_BYTES = 40, /* shown before the difference in a long line */
    LONGEST_NUMBER = 400,
};

#define DEFAULT_TOLERANCE 1e-5

static bool is_space(char c)
{
    return isspace((unsigned char)c);
}

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || (c & 0x80);
}

/* Steps through the bytes of a text that matter to a comparison. */
struct cursor {
    struct text text;
    unsigned flags;
    size_t at;      /* after the latest byte given */
    size_t run_end; /* of the white space being stepped through */
    size_t tail;    /* where the part of that after its last newline starts */
};

/* The next such byte, or -1 at the end. */
static int next_byte(struct cursor *cursor)
{
    const char *data = cursor->text.data;
    size_t size = cursor->text.size;
    while (cursor->at < size) {
        char c = data[cursor->at];
        if (!is_space(c) || cursor->flags & COMPARE_EXACT) {
            cursor->at++;
            return (uint8_t)(cursor->flags & COMPARE_ANY_CASE ? ascii_lower(c) : c);
        }
        size_t start = cursor->at;
        if (start >= cursor->run_end) {
            for (cursor->run_end = cursor->tail = start;
                 cursor->run_end < size && is_space(data[cursor->run_end]); cursor->run_end++)
                cursor->tail = data[cursor->run_end] == '\n' ? cursor->run_end + 1 : cursor->tail;
        }
        if (cursor->run_end == size)
            break;
        if (cursor->flags & COMPARE_ANY_SPACING) { /* but "1 2" is still not "12" */
            cursor->at = cursor->run_end;
            if (start > 0 && is_word_byte(data[start - 1]) && is_word_byte(data[cursor->at]))
                return ' ';
        } else if (++cursor->at > cursor->tail || c == '\n') {
            return (uint8_t)c;
        }
    }
    return -1;
}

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
    for (size_t i = 0; i < offset; i++)
        number += text.data[i] == '\n';
    return number;
}

/* Where a text that is over differs: at its end, or if it goes on, at the next thing that shows. */
static size_t difference_offset(const struct cursor *cursor, int byte, int other)
{
    size_t at = byte < 0 ? cursor->at : cursor->at - 1;
    while (other < 0 && !(cursor->flags & COMPARE_EXACT) && is_space(cursor->text.data[at]))
        at++;
    return at;
}

static void describe_lines(struct buffer *phrase, struct text wanted, struct text found,
                           size_t line)
{
    buffer_add_string(phrase, "has ");
    add_quoted(phrase, found);
    buffer_printf(phrase, " on line %zu, not ", line);
    add_quoted(phrase, wanted);
}

static struct match compare_whole(struct text wanted, struct text actual, unsigned flags,
                                  struct buffer *phrase)
{
    struct cursor left = {wanted, flags}, right = {actual, flags};
    int a, b;
    do {
        a = next_byte(&left);
        b = next_byte(&right);
    } while (a == b && a >= 0);
    if (a == b)
        return (struct match){true, .offset = actual.size};
    size_t wanted_at = difference_offset(&left, a, b), at = difference_offset(&right, b, a);
    if (!phrase)
        return (struct match){.offset = at};

    struct text wanted_line = line_at(wanted, wanted_at), line = line_at(actual, at);
    if (text_equal(wanted_line, line) && (a < 0 || b < 0) && flags & COMPARE_EXACT) {
        buffer_add_string(phrase, b < 0 ? "lacks a newline at its end"
                                        : "has a newline too many at its end");
    } else if (b < 0 && (at == 0 || (wanted_line.data == wanted.data + wanted_at))) {
        buffer_add_string(phrase,
                          at == 0 ? "is empty; it should open with " : "ends before the line ");
        add_quoted(phrase, wanted_line);
    } else if (a < 0 && (wanted_at == 0 || line.data == actual.data + at)) {
        buffer_printf(phrase, "should end before line %zu, ", line_number(actual, at));
        add_quoted(phrase, line);
    } else {
        describe_lines(phrase, wanted_line, line, line_number(actual, at));
    }
    return (struct match){.offset = at};
}

static void add_significant(struct buffer *out, struct text text, unsigned flags)
{
    struct cursor cursor = {text, flags};
    for (int c; (c = next_byte(&cursor)) >= 0;)
        buffer_add_char(out, (char)c);
}

/* White space around a text that is searched for may not have to be there, but it still ends a word
 * or a line: "6\n" is not in "60". These are the bytes that then stand around a match. */
static bool is_set_off(struct text wanted, unsigned flags, char before, char after)
{
    struct text core = text_trim(wanted);
    if (flags & COMPARE_EXACT || core.size == 0)
        return true;
    size_t start = (size_t)(core.data - wanted.data);
    struct text trail = text_from(wanted, start + core.size);
    if (!(flags & COMPARE_ANY_SPACING))
        return text_has(trail, "\n") ? after == '\n' : trail.size == 0 || is_space(after);
    return !(start > 0 && is_word_byte(before) && is_word_byte(core.data[0])) &&
           !(trail.size > 0 && is_word_byte(after) && is_word_byte(core.data[core.size - 1]));
}

static size_t find_set_off(struct text haystack, struct text needle, struct text wanted,
                           unsigned flags)
{
    for (size_t from = 0, at; (at = text_find(text_from(haystack, from), needle)) != NOT_FOUND;) {
        size_t start = from + at, end = start + needle.size;
        if (is_set_off(wanted, flags, (char)(start > 0 ? haystack.data[start - 1] : '\n'),
                       (char)(end < haystack.size ? haystack.data[end] : '\n')))
            return start;
        from = start + 1;
    }
    return NOT_FOUND;
}

static struct match search(struct text wanted, struct text actual, unsigned flags)
{
    struct buffer needle = {0}, haystack = {0};
    add_significant(&needle, wanted, flags);
    add_significant(&haystack, actual, flags);
    size_t start = find_set_off(buffer_text(&haystack), buffer_text(&needle), wanted, flags);
    struct match match = {start != NOT_FOUND, needle.failed || haystack.failed, NOT_FOUND};
    if (match.found) {
        struct cursor cursor = {actual, flags};
        for (size_t i = 0; i < start + needle.size; i++)
            next_byte(&cursor);
        match.offset = cursor.at;
    }
    buffer_free(&needle);
    buffer_free(&haystack);
    return match;
}

bool compare_numbers(double expected, double actual, bool whole,
                     const struct comparison *comparison)
{
    if (expected == actual || !isfinite(expected) || !isfinite(actual))
        return expected == actual || (isnan(expected) && isnan(actual));
    double size = fabs(expected), allowed = whole ? 0 : DEFAULT_TOLERANCE * size;
    if (comparison->has_tolerance) /* with a little more, since 0.01 has no exact binary form */
        allowed = amount_of(comparison->tolerance, size) * (1 + 1e-9);
    return fabs(expected - actual) <= allowed;
}

struct number {
    struct text text;
    double value;
    bool whole;
};

static size_t skip_digits(struct text text, size_t at, bool hex)
{
    while (at < text.size && (hex ? isxdigit : isdigit)((unsigned char)text.data[at]))
        at++;
    return at;
}

/* The size of the unsigned number that opens `text`, or 0. */
static size_t number_size(struct text text, bool *whole)
{
    *whole = false;
    if (text_starts_with(text, "NaN") || text_starts_with(text, "Infinity"))
        return text.data[0] == 'N' ? strlen("NaN") : strlen("Infinity");
    bool hex = text_starts_with(text, "0x") && skip_digits(text, 2, true) > 2;
    size_t end = skip_digits(text, hex ? 2 : 0, hex), digits = end;
    if (hex) {
        *whole = true;
        return end;
    }
    if (text_starts_with(text_from(text, end), ".") && skip_digits(text, end + 1, false) > end + 1)
        end = skip_digits(text, end + 1, false);
    if (end > 0 && end + 1 < text.size && ascii_lower(text.data[end]) == 'e') {
        size_t start = end + 1 + (text.data[end + 1] == '-' || text.data[end + 1] == '+');
        end = skip_digits(text, start, false) > start ? skip_digits(text, start, false) : end;
    }
    *whole = end == digits;
    return end;
}

/* Finds the next number from `*at`. The dash in 1-100 is no sign, nor the dot in No.5 a point. */
static bool next_number(struct text text, size_t *at, struct number *number)
{
    for (; *at < text.size; ++*at) {
        size_t start = *at, size = number_size(text_from(text, start), &number->whole);
        if (size == 0 || (text.data[start] == '.' && start > 0 && !is_space(text.data[start - 1]) &&
                          !strchr("-+=:([$", text.data[start - 1])))
            continue;
        *at += size;
        start -= start > 0 && text.data[start - 1] == '-' &&
                 (start == 1 || !isdigit((unsigned char)text.data[start - 2]));
        number->text = text_slice(text, start, *at);
        char digits[LONGEST_NUMBER + 1] = {0};
        memcpy(digits, number->text.data, text_slice(number->text, 0, LONGEST_NUMBER).size);
        number->value = strtod(digits, NULL);
        return true;
    }
    return false;
}

/* The digits of a whole decimal number, from the first that is not 0; else nothing. */
static struct text digits_of(const struct number *number)
{
    struct text text = number->text;
    while (text_starts_with(text, "-") || text_starts_with(text, "0"))
        text = text_from(text, 1);
    return skip_digits(text, 0, false) == text.size ? text : text_of("");
}

/* Whole numbers may have more digits than a double holds. */
static bool is_same_number(const struct number *wanted, const struct number *found,
                           const struct comparison *how)
{
    bool whole = wanted->whole && found->whole;
    struct text a = digits_of(wanted), b = digits_of(found);
    bool by_digits =
        whole && a.size > 0 && b.size > 0 && (!how->has_tolerance || how->tolerance.value == 0);
    return compare_numbers(wanted->value, found->value, whole, how) &&
           (!by_digits || text_equal(a, b));
}

bool compare_is_vacuous(const struct expected_text *expected)
{
    unsigned flags = expected->comparison.flags;
    size_t at = 0;
    struct number number;
    if (flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS))
        return !next_number(expected->text, &at, &number);
    return flags & COMPARE_CONTAINS &&
           (flags & COMPARE_EXACT ? expected->text : text_trim(expected->text)).size == 0;
}

static size_t count_numbers(struct text text)
{
    size_t count = 0;
    struct number number;
    for (size_t at = 0; next_number(text, &at, &number);)
        count++;
    return count;
}

static struct match compare_by_numbers(const struct expected_text *expected, struct text actual,
                                       struct buffer *phrase)
{
    const struct comparison *how = &expected->comparison;
    size_t left = 0, right = 0, index = 0;
    struct number wanted, found;
    bool anywhere = how->flags & COMPARE_CONTAINS && !(how->flags & COMPARE_LAST_NUMBERS);
    if (how->flags & COMPARE_LAST_NUMBERS) {
        for (size_t extra = count_numbers(actual), count = count_numbers(expected->text);
             extra > count; extra--, index++)
            next_number(actual, &right, &found);
    }
    bool wants, has = false, same = true;
    while (same && (wants = next_number(expected->text, &left, &wanted))) {
        do {
            has = next_number(actual, &right, &found);
            same = has && is_same_number(&wanted, &found, how);
        } while (anywhere && has && !same);
        index++;
    }
    if (same && (anywhere || !(has = next_number(actual, &right, &found))))
        return (struct match){true, .offset = right};
    if (phrase && !has)
        buffer_printf(phrase, "lacks the number %.*s", TEXT_ARG(wanted.text));
    else if (phrase && !wants)
        buffer_printf(phrase, "has more numbers than it should, from %.*s on",
                      TEXT_ARG(text_slice(found.text, 0, CONTEXT_BYTES)));
    else if (phrase)
        buffer_printf(phrase, "has %.*s as number %zu, not %.*s",
                      TEXT_ARG(text_slice(found.text, 0, CONTEXT_BYTES)), index,
                      TEXT_ARG(wanted.text));
    return (struct match){.offset = has ? (size_t)(found.text.data - actual.data) : NOT_FOUND};
}

struct match compare_text(const struct expected_text *expected, struct text actual,
                          struct buffer *phrase)
{
    unsigned flags = expected->comparison.flags;
    actual = text_from(actual, 0);
    if (flags & (COMPARE_NUMBERS | COMPARE_LAST_NUMBERS))
        return compare_by_numbers(expected, actual, phrase);
    if (!(flags & (COMPARE_REGEX | COMPARE_CONTAINS)))
        return compare_whole(expected->text, actual, flags, phrase);

    struct match match = {.offset = NOT_FOUND};
    struct groups groups;
    if (!(flags & COMPARE_REGEX))
        match = search(expected->text, actual, flags);
    else if ((match.found = pattern_find(expected->pattern, actual, &groups)))
        match.offset = (size_t)(groups.at[0].data - actual.data) + groups.at[0].size;
    if (!match.found && phrase) {
        buffer_add_string(phrase, flags & COMPARE_REGEX ? "has no match for " : "lacks ");
        add_quoted(phrase, expected->text);
    }
    return match;
}
