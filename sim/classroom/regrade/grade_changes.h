/* Whose grade a regrade has changed, and why. */
#ifndef PHOBOS_CLASSROOM_REGRADE_GRADE_CHANGES_H
#define PHOBOS_CLASSROOM_REGRADE_GRADE_CHANGES_H

#include "classroom/results/results.h"

/* Compares the results of a whole class with earlier ones, and returns whether they differ. If so,
 * their `assignment_changes` and `grade_changes` are set, and borrow from `earlier`. */
bool grade_changes_find(struct results *results, const struct results *earlier);

#endif
