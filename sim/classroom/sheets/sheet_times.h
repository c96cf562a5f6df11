/* Submission times and extensions, from --times or from Moodle's worksheet. */
#ifndef PHOBOS_CLASSROOM_SHEETS_SHEET_TIMES_H
#define PHOBOS_CLASSROOM_SHEETS_SHEET_TIMES_H

#include "classroom/sheets/class_sheet.h"

/* Loads a sheet of times and sets them in the roster. A row that fits no student becomes a stray.
 * `zone` is that of times that state none. On failure it appends the cause to `error`. */
bool sheet_times_apply_file(struct roster *roster, const char *path, const struct time_zone *zone,
                            struct buffer *error);

/* The same for a worksheet that is loaded. With `more_to_come` from a sheet of times, a date that
 * cannot be read goes on the review and is no failure. */
bool sheet_times_apply_worksheet(struct roster *roster, const struct class_sheet *sheet,
                                 const struct time_zone *zone, bool more_to_come,
                                 struct buffer *error);

#endif
