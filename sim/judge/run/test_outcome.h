/* What came of a test. */
#ifndef PHOBOS_JUDGE_RUN_TEST_OUTCOME_H
#define PHOBOS_JUDGE_RUN_TEST_OUTCOME_H

#include "judge/compare/compare.h"
#include "judge/records/test_notes.h"

/* Zeroed, it is a pass. */
struct test_outcome {
    enum verdict verdict;
    struct buffer summary; /* one line */
    struct test_notes notes;
    struct buffer inside;    /* a text that matched only inside a longer word, and that word */
    struct buffer near_miss; /* likewise for a text that failed by being inside a longer number */
    bool rejected;           /* the test was failed by a text that must not be there */
    bool judge_stalled;
};

/* Sets the verdict and appends to the summary. Returns false. */
bool test_outcome_set(struct test_outcome *outcome, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Takes note of how a text was compared that is `wanted` or must not be there. False, with the
 * verdict set, if there was no telling. */
bool test_outcome_note_match(struct test_outcome *outcome, const struct expected_text *expected,
                             struct compare_result match, bool wanted);

/* Says so, if the answer that was missed is one of several. */
void test_outcome_note_choices(struct test_outcome *outcome, size_t count);

void test_outcome_free(struct test_outcome *outcome);

#endif
