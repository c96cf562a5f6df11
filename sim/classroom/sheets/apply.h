/* Completing a class from the teacher's sheets, before it is graded. */
#ifndef PHOBOS_CLASSROOM_SHEETS_APPLY_H
#define PHOBOS_CLASSROOM_SHEETS_APPLY_H

#include "classroom/sheets/gradebook.h"

/* Loads the gradebook if `options` name one, and the sheet at `times` unless that is NULL. Adds
 * their students and dates to the roster. On failure it appends the cause to `error`. */
bool class_sheets_apply(const struct gradebook_options *options, const char *times,
                        const struct assignment *assignment, struct roster *roster,
                        struct gradebook *gradebook, struct buffer *error);

#endif
