/* Looking for an expected text anywhere in what a program wrote. */
#ifndef PHOBOS_GRADE_SEARCH_H
#define PHOBOS_GRADE_SEARCH_H

#include "grade/judging/compare.h"

/* As compare_text. A number is never found inside a longer one, and with COMPARE_WHOLE_WORDS nor is
 * a word. */
struct match search_for(struct text wanted, struct text actual, struct seams seams, unsigned flags,
                        struct buffer *phrase);

#endif
