/* Comparing what a program wrote with what a test expects. */
#ifndef PHOBOS_GRADE_COMPARE_H
#define PHOBOS_GRADE_COMPARE_H

#include "grade/assignment/assignment.h"

struct match {
    bool found;
    const char *failure; /* why there is no telling, which is no fault of the text's; or NULL */

    /* In the actual text: where the match ends or else the first difference is; NOT_FOUND if the
     * fault lies in no one place. */
    size_t offset;

    /* If a text was found only inside longer words, the first of those; else empty. */
    struct text inside;
};

/* If they differ and `phrase` is not NULL, it appends how, as the rest of a sentence whose subject
 * is the text: `has "5" on line 1, not "6"`. */
struct match compare_text(const struct expected_text *expected, struct text actual,
                          struct buffer *phrase);

/* Whether nothing of the expected text would be compared, as when it has none of the numbers that
 * it is compared by. */
bool compare_is_vacuous(const struct expected_text *expected);

/* Without a tolerance, numbers that are not both `whole` may differ as much as rounding to single
 * precision a few times does. */
bool compare_numbers(double expected, double actual, bool whole,
                     const struct comparison *comparison);

#endif
