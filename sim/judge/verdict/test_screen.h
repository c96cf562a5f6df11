/* The devices of a graded run, and the picture that it leaves on the Bitmap Display. */
#ifndef PHOBOS_JUDGE_VERDICT_TEST_SCREEN_H
#define PHOBOS_JUDGE_VERDICT_TEST_SCREEN_H

#include "judge/run/test_run.h"

/* Asks for the devices that `test` needs. Settings that the assignment leaves out come from the
 * program's comment; if they make no display there is none, and checking the screen says why. */
void test_screen_connect(struct session_setup *setup, const struct test *test);

/* Fills in what `test` left to the reference solution, whose run this is, and makes its display's
 * settings those of every submission. False, with the outcome set, if there is nothing to learn. */
bool test_screen_learn(struct test *test, const struct test_run *run, struct pool *pool,
                       struct test_outcome *outcome);

/* False, with the outcome set, unless the display shows what the test expects. */
bool test_screen_check(const struct test_run *run, struct test_outcome *outcome);

#endif
