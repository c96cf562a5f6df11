/* Submission times and extensions, from --times or from Moodle's worksheet. */
#ifndef PHOBOS_GRADE_SHEET_TIMES_H
#define PHOBOS_GRADE_SHEET_TIMES_H

#include "grade/submissions/sheet.h"

/* Loads a sheet of times and sets them in the roster. A row that fits no student becomes a stray.
 * `zone` is that of times that state none. On failure it appends the cause to `error`. */
bool times_apply_file(struct roster *roster, const char *path, const char *zone,
                      struct buffer *error);

/* The same for a worksheet that is loaded. With `more_to_come` from a sheet of times, a date that
 * cannot be read goes on the review and is no failure. */
bool times_apply_worksheet(struct roster *roster, const struct sheet *sheet, const char *zone,
                           bool more_to_come, struct buffer *error);

#endif
