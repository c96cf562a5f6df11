/* The statements that belong to a function, which assembly does not mark: all that its label leads
 * to, by running on, branching, calling or taking the address of code. */
#ifndef PHOBOS_GRADE_REACH_H
#define PHOBOS_GRADE_REACH_H

#include "grade/judging/build.h"

/* A flag for each statement of the build's program, for the caller to free; NULL when out of
 * memory. `image` is a machine of that program. A label that is missing leads nowhere. */
bool *reach_from(const struct build *build, const struct machine *image, struct names labels);

#endif
