/* The registers and memory that a test checks once a call has returned, or its run is over. */
#ifndef PHOBOS_JUDGE_VERDICT_TEST_STATE_H
#define PHOBOS_JUDGE_VERDICT_TEST_STATE_H

#include "judge/run/test_run.h"

/* Makes what the reference has in the place of `check` its value, which is kept in `pool`. False,
 * with the outcome set, if that cannot be read. */
bool test_state_learn(const struct test_run *run, struct binding *check, struct pool *pool,
                      struct test_outcome *outcome);

/* False, with the outcome set, unless each place holds its value. */
bool test_state_check(const struct test_run *run, struct bindings checks,
                      struct test_outcome *outcome);

#endif
