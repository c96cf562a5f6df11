/* The registers and memory that a test checks once its run is over. */
#ifndef PHOBOS_GRADE_STATE_H
#define PHOBOS_GRADE_STATE_H

#include "grade/judging/trial.h"

/* Appends what the place of `check` holds, read as its type and size; a string is read up to its
 * NUL. False, with a finding, if that cannot be read. */
bool state_read(const struct trial *trial, const struct binding *check, struct buffer *out,
                struct finding *finding);

/* False, with a finding, unless the place holds the value. */
bool state_check(const struct trial *trial, const struct binding *check, struct finding *finding);

/* Appends a value as an assignment would write it, cut short if it is long. */
void state_describe(struct buffer *out, const struct value *value);

#endif
