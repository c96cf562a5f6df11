/* The teacher's own solution, as the source of expected results. */
#ifndef PHOBOS_JUDGE_REFERENCE_H
#define PHOBOS_JUDGE_REFERENCE_H

#include "judge/assignment/assignment.h"

/* Runs every test that has a reference solution on it, and fills in what the test left to it. Call
 * it once before grading. False, with the cause appended to `error`, if it fails any test. */
bool reference_apply(struct assignment *assignment, struct buffer *error);

#endif
