/* Comparing what a program wrote with what a test expects. */
#ifndef PHOBOS_JUDGE_COMPARE_COMPARE_H
#define PHOBOS_JUDGE_COMPARE_COMPARE_H

#include "judge/assignment/assignment.h"

struct compare_result {
    bool found;
    const char *failure; /* why there is no telling, which is no fault of the text's; or NULL */

    /* In the actual text: where the match ends or else the first difference is; NOT_FOUND if the
     * fault lies in no one place. */
    size_t offset;

    /* If a text was found only inside longer words, the first of those; else empty. */
    struct text inside;

    /* If a text was not found, the first longer number that holds it; else empty. */
    struct text longer_number;
};

/* The ascending offsets in a program's output at which it read input. A console would show that
 * input and its Enter there, so no word or number runs across one. */
struct output_seams {
    const uint32_t *offsets;
    size_t count;
};

/* If they differ, it appends how to `phrase`, as the rest of a sentence whose subject
 * is the text: `has "5" on line 1, not "6"`. */
struct compare_result compare_text(const struct expected_text *expected, struct text actual,
                                   struct output_seams seams, struct buffer *phrase);

/* What to give compare_text: of several right answers, one that matches or else the one that does
 * so for longest. With no choice, `expected` itself. */
const struct expected_text *compare_choose(const struct expected_text *expected, struct text actual,
                                           struct output_seams seams);

/* Whether nothing of the expected text would be compared, as when it has none of the numbers that
 * it is compared by. */
bool compare_is_vacuous(const struct expected_text *expected);

/* Without a tolerance, numbers that are not both `whole` may differ as much as rounding to single
 * precision a few times does. */
bool compare_numbers(double expected, double actual, bool whole,
                     const struct compare_options *comparison);

#endif
