/* The output and the files that a test checks once its run is over. */
#ifndef PHOBOS_JUDGE_VERDICT_TEST_TEXT_H
#define PHOBOS_JUDGE_VERDICT_TEST_TEXT_H

#include "judge/run/test_run.h"

/* False, with the outcome set, unless the program wrote all that the test expects. */
bool test_text_check(struct test_run *run, struct test_outcome *outcome);

/* The same for the output from the byte at `start` on. */
bool test_text_check_output(const struct test_run *run, const struct expected_text *expected,
                            size_t start, struct test_outcome *outcome);

#endif
