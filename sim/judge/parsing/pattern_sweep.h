/* Backtracking tries an expression such as [^\n]*: 42 from every byte of a line to its end, which
 * takes quadratic time. PCRE2's other matcher can do it in one pass, if the expression is put so.
 * For pattern.c. */
#ifndef PHOBOS_JUDGE_PARSING_PATTERN_SWEEP_H
#define PHOBOS_JUDGE_PARSING_PATTERN_SWEEP_H

#include "support/buffer.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Appends an expression that matches from the start of any text in which `source` matches anywhere.
 * `code` is `source` compiled with automatic callouts. False if that matcher would read it in
 * another way. */
bool pattern_rewrite_for_sweep(struct buffer *out, struct text source, const pcre2_code *code);

#endif
