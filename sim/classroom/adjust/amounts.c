#include "classroom/adjust/amounts.h"

#include "classroom/sheets/cells.h"
#include "classroom/sheets/gradebook.h"
#include "support/utf8.h"

#include <math.h>
#include <stdio.h>

#define NOT_A_NUMBER "is not a number such as 2, -1.5 or 10%"

/* An apostrophe tells a spreadsheet that +2 is no formula, and accountants write -2 as (2). The
 * groups are the sign, the digits, the decimals among them, the exponent and the percent sign. */
#define DIGITS "(\\d+(?:[.,](\\d*))?|[.,]\\d+)(?:[eE]([-+]?\\d{1,3}))? *(%?)"
#define AMOUNT_PATTERN "\\A'? *(?|([-+]?) *" DIGITS "|(\\()" DIGITS "\\)) *\\z"

enum {
    THOUSANDS_DIGITS = 3,
    LONGEST_AMOUNT = 100,
};

/* A word processor makes a dash of a minus, and East Asian keyboards type a wide form of ASCII. */
static uint32_t plain_form(uint32_t code)
{
    if (code == 0x2212 || code == 0x2013)
        return '-';
    if (code == 0xa0 || code == 0x202f)
        return ' ';
    if (code >= 0xff01 && code <= 0xff5e)
        return code - 0xff01 + '!';
    return code;
}

static const char *read_groups(const struct pattern_groups *groups, double full_marks,
                               double *points)
{
    struct text sign = groups->at[1], decimals = groups->at[3], exponent = groups->at[4];
    bool is_share = groups->at[5].size > 0;
    char text[LONGEST_AMOUNT + 2];
    double number = 0;
    snprintf(text, sizeof text, "0%.*s", TEXT_ARG(groups->at[2]));
    cell_parse_number(text_of(text), &number);
    if (decimals.size == THOUSANDS_DIGITS && exponent.size == 0 && !is_share && number >= 1 &&
        number * 1000 <= 2 * full_marks)
        return "could be in thousands; write it without the mark, or with two decimals";
    if (exponent.size > 0)
        number *= pow(10, (double)strtol(exponent.data, NULL, 10));
    if (is_share)
        number *= full_marks / 100;
    if (!(number < (double)MOST_COLUMN_POINTS))
        return "is too large";
    *points = score_round(number);
    if (*points > 0 && (text_is(sign, "-") || text_is(sign, "(")))
        *points = -*points;
    return NULL;
}

const char *amount_read(struct text cell, double full_marks, double *points)
{
    if (cell.size > LONGEST_AMOUNT)
        return NOT_A_NUMBER;
    struct buffer plain = {0};
    while (cell.size > 0)
        utf8_add(&plain, plain_form(utf8_next(&cell)));
    struct pattern_groups groups;
    const char *problem = NOT_A_NUMBER;
    if (pattern_find_once(AMOUNT_PATTERN, buffer_text(&plain), &groups))
        problem = read_groups(&groups, full_marks, points);
    buffer_free(&plain);
    return problem;
}
