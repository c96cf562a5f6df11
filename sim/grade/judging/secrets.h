/* Keeping the teacher's files that only hidden tests use, such as a driver with the inputs in it,
 * out of the assembler's messages to a student. */
#ifndef PHOBOS_GRADE_SECRETS_H
#define PHOBOS_GRADE_SECRETS_H

#include "grade/judging/build.h"

/* Appends one of the build's messages. If it would quote such a file, only its code and the places
 * in the student's own files are given. */
void secrets_render(struct buffer *out, const struct diagnostic *message,
                    const struct assignment *assignment, const struct build *build);

#endif
