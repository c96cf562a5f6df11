#include "judge/compare/numerals.h"

#include "judge/compare/cursor.h"

enum {
    LONGEST_NUMBER = 400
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

bool numeral_next_before(struct text text, size_t *at, size_t end, struct numeral *number)
{
    for (; *at < end; ++*at) {
        size_t start = *at, size = number_size(text_from(text, start), &number->whole);
        if (size == 0 ||
            (text.data[start] == '.' && start > 0 && !ascii_is_space(text.data[start - 1]) &&
             !strchr("-+=:([$", text.data[start - 1])))
            continue;
        *at += size;
        if (start > 0 && text.data[start - 1] == '-' &&
            (start == 1 || !isdigit((unsigned char)text.data[start - 2])))
            start--;
        number->text = text_slice(text, start, *at);
        char digits[LONGEST_NUMBER + 1] = {0};
        memcpy(digits, number->text.data, text_slice(number->text, 0, LONGEST_NUMBER).size);
        number->value = strtod(digits, NULL);
        return true;
    }
    return false;
}

bool numeral_next(struct text text, size_t *at, struct numeral *number)
{
    return numeral_next_before(text, at, text.size, number);
}

struct text numeral_digits(const struct numeral *number)
{
    struct text text = number->text;
    while (text_starts_with(text, "-") || text_starts_with(text, "0"))
        text = text_from(text, 1);
    return skip_digits(text, 0, false) == text.size ? text : text_of("");
}
