/* Finding the tests that give points for no work, by trying them on a program that only exits, and
 * whose functions only return. */
#ifndef PHOBOS_JUDGE_DO_NOTHING_H
#define PHOBOS_JUDGE_DO_NOTHING_H

#include "judge/assignment/assignment.h"

/* Adds each test that such a program passes to `review`. */
void do_nothing_review(const struct assignment *assignment, struct review *review);

#endif
