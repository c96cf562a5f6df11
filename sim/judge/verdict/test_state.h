/* The registers and memory that a test checks once its run is over. */
#ifndef PHOBOS_JUDGE_VERDICT_TEST_STATE_H
#define PHOBOS_JUDGE_VERDICT_TEST_STATE_H

#include "judge/run/test_run.h"

/* Appends what the place of `check` holds, read as its type and size; a string is read up to its
 * NUL. False, with the outcome set, if that cannot be read. */
bool test_state_read(const struct test_run *run, const struct binding *check, struct buffer *out,
                     struct test_outcome *outcome);

/* False, with the outcome set, unless the place holds the value. */
bool test_state_check(const struct test_run *run, const struct binding *check,
                      struct test_outcome *outcome);

/* Appends a value as an assignment would write it, cut short if it is long. */
void test_state_describe(struct buffer *out, const struct test_value *value);

#endif
