/* The scanner of commands and expressions. A function that has a `rest` skips spaces, and removes
 * from it what it takes. */
#ifndef PHOBOS_DEBUG_SCAN_H
#define PHOBOS_DEBUG_SCAN_H

#include "support/text.h"

#include <stdint.h>

static inline bool scan_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Whether `c` can be part of a label, a register or a number. */
bool scan_is_name_char(char c);

/* Takes everything up to the next space. */
struct text scan_word(struct text *rest);

/* Takes a label, a register or a number; empty if none comes next. */
struct text scan_name(struct text *rest);

/* Takes `symbol` if it comes next. */
bool scan_symbol(struct text *rest, const char *symbol);

/* Cuts `*text` at the word "if", and gives what follows it. False if there is no such word. */
bool scan_cut_condition(struct text *text, struct text *condition);

/* Decimal digits, hex after 0x or binary after 0b. One too large gives UINT64_MAX. */
bool scan_parse_number(struct text word, uint64_t *number);

/* A range such as 2-5, or one number, which is both its ends. */
bool scan_parse_range(struct text word, uint64_t *first, uint64_t *last);

/* Whether `typed` is a start of `name`, and not empty. */
bool scan_abbreviates(struct text typed, const char *name);

#endif
