/* Taking a command line apart. Each `take` skips spaces, and removes what it takes from `rest`. */
#ifndef PHOBOS_DEBUG_WORDS_H
#define PHOBOS_DEBUG_WORDS_H

#include "support/text.h"

#include <stdint.h>

static inline bool words_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Whether `c` can be part of a label, a register or a number. */
bool words_is_name_char(char c);

/* Takes everything up to the next space. */
struct text words_take(struct text *rest);

/* Takes a label, a register or a number; empty if none comes next. */
struct text words_take_name(struct text *rest);

/* Takes `symbol` if it comes next. */
bool words_take_symbol(struct text *rest, const char *symbol);

/* Cuts `*text` at the word "if", and gives what follows it. False if there is no such word. */
bool words_cut_condition(struct text *text, struct text *condition);

/* Decimal digits, hex after 0x or binary after 0b. One too large gives UINT64_MAX. */
bool words_parse_number(struct text word, uint64_t *number);

/* A range such as 2-5, or one number, which is both its ends. */
bool words_parse_range(struct text word, uint64_t *first, uint64_t *last);

/* Whether `typed` is a start of `name`, and not empty. */
bool words_abbreviates(struct text typed, const char *name);

#endif
