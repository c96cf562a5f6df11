/* The devices of a graded run, and the picture that it leaves on the Bitmap Display. */
#ifndef PHOBOS_GRADE_JUDGING_SCREEN_H
#define PHOBOS_GRADE_JUDGING_SCREEN_H

#include "grade/judging/trial.h"

/* The devices that `test` needs. Settings that the assignment leaves out come from the program's
 * comment; if they make no display there is none, and checking the screen says why. */
struct device_options screen_choose_devices(const struct test *test, const struct program *program);

/* Fills in what `test` left to the reference solution, whose trial this is, and makes its display's
 * settings those of every submission. False, with a finding, if there is nothing to learn. */
bool screen_learn(struct test *test, const struct trial *trial, struct pool *pool,
                  struct finding *finding);

/* False, with a finding, unless the display shows what the test expects. */
bool screen_check(const struct trial *trial, struct finding *finding);

#endif
