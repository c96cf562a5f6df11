/* Looking for an expected text anywhere in what a program wrote. */
#ifndef PHOBOS_JUDGE_COMPARE_SEARCH_H
#define PHOBOS_JUDGE_COMPARE_SEARCH_H

#include "judge/compare/compare.h"

/* As compare_text. A number is never found inside a longer one, and with COMPARE_WHOLE_WORDS nor is
 * a word. */
struct compare_result compare_search(struct text wanted, struct text actual,
                                     struct output_seams seams, unsigned flags,
                                     struct buffer *phrase);

#endif
