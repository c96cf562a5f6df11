#include "classroom/adjust/amounts.h"

#include "classroom/sheets/cells.h"
#include "classroom/sheets/gradebook.h"
#include "support/utf8.h"

#define NOT_A_NUMBER "is not a number such as 2, -1.5 or 10%"

enum {
    THOUSANDS_DIGITS = 3,
    LONGEST_AMOUNT = 100,
};

/* A word processor makes a dash of a minus, and some languages have a sign of their own for it. */
static bool is_minus(uint32_t code)
{
    return code == '-' || code == 0x2212 || code == 0x2013 || code == 0xff0d;
}

/* Spaces may follow a sign or come before a percent sign, but "1 2" must not become 12. */
static void add_without_spaces(struct buffer *out, struct text text)
{
    while (text.size > 0) {
        uint32_t code = utf8_next(&text);
        bool is_space = code == ' ' || code == 0xa0 || code == 0x202f;
        bool parts_digits = cell_has_digit(buffer_text(out)) && cell_has_digit(text);
        if (!is_space || parts_digits)
            utf8_add(out, is_minus(code) ? '-' : code);
    }
}

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

static const char *read_plain(const char *text, double full_marks, double *points)
{
    if (*text == '\'') /* with which a spreadsheet is told that +2 is no formula */
        text++;
    bool is_negative = *text == '-';
    if (*text == '-' || *text == '+')
        text++;
    size_t whole = count_digits(text), decimals = 0, size = whole;
    if (text[whole] == '.' || text[whole] == ',') {
        decimals = count_digits(text + whole + 1);
        size += 1 + decimals;
    }
    bool is_share = strcmp(text + size, "%") == 0;
    if (whole + decimals == 0 || (text[size] && !is_share))
        return NOT_A_NUMBER;

    struct buffer digits = {0};
    buffer_printf(&digits, "0%.*s", (int)size, text);
    double number = 0;
    bool is_read = cell_parse_number(buffer_text(&digits), &number);
    buffer_free(&digits);
    if (!is_read || !(number < (double)MOST_COLUMN_POINTS))
        return "is too large";
    if (decimals == THOUSANDS_DIGITS && number >= 1 && !is_share && number * 1000 <= 2 * full_marks)
        return "could be in thousands; write it without the mark, or with two decimals";
    number = score_round(is_share ? number * full_marks / 100 : number);
    *points = is_negative ? 0 - number : number;
    return NULL;
}

const char *amount_read(struct text cell, double full_marks, double *points)
{
    if (cell.size > LONGEST_AMOUNT)
        return NOT_A_NUMBER;
    struct buffer plain = {0};
    add_without_spaces(&plain, cell);
    const char *problem = read_plain(buffer_string(&plain), full_marks, points);
    buffer_free(&plain);
    return problem;
}
