/* The ZIP that Gradescope takes as an autograder: an assignment, its files and this program. */
#ifndef PHOBOS_CLASSROOM_AUTOGRADER_PACKAGE_H
#define PHOBOS_CLASSROOM_AUTOGRADER_PACKAGE_H

#include "judge/assignment/assignment.h"

/* Appends the ZIP. It passes a copy of this program on, so it holds the licences of its libraries
 * and an archive of its source. On failure it appends the cause to `error`. */
bool autograder_pack(struct buffer *zip, const struct assignment *assignment, struct text notices,
                     struct text source, struct buffer *error);

/* Whether nothing is lost by replacing the file: there is none, or it is empty or such a ZIP. */
bool autograder_may_replace(const char *path);

#endif
