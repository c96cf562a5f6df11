/* Grading one student: every test, then the rules, then lateness. */
#ifndef PHOBOS_GRADE_GRADE_H
#define PHOBOS_GRADE_GRADE_H

#include "grade/assignment/assignment.h"
#include "grade/submissions/roster.h"

/* The record lies in `pool`, and borrows from the assignment and the roster. It depends on nothing
 * but them. What the teacher should look at is added to `review`. Check the pool afterwards. */
struct graded grade_student(const struct assignment *assignment, const struct roster *roster,
                            const struct student *student, struct review *review,
                            struct pool *pool);

/* The record of a student who could not be graded, through no fault of theirs. */
struct graded grade_mishap(const struct assignment *assignment, const struct student *student,
                           const char *cause, struct pool *pool);

#endif
