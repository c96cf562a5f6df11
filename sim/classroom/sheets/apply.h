/* Completing a class from the teacher's sheets, before it is graded. */
#ifndef PHOBOS_CLASSROOM_SHEETS_APPLY_H
#define PHOBOS_CLASSROOM_SHEETS_APPLY_H

#include "classroom/sheets/gradebook.h"

/* Loads the gradebook if `options` name one, and the sheet at `times` unless that is NULL. Adds
 * their students and dates to the roster. On failure it appends the cause to `error`. */
bool class_sheets_apply(const struct gradebook_options *options, const char *times,
                        const struct assignment *assignment, struct roster *roster,
                        struct gradebook *gradebook, struct buffer *error);

/* The rest are its steps, for this folder. */

/* Adds the students of a gradebook who handed nothing in, and the names that it knows. A sheet that
 * no submission fits is refused, since it would be filled with zeros. */
bool enrolment_complete(struct roster *roster, const struct class_sheet *sheet,
                        struct buffer *error);

/* What becomes of a date that cannot be read. */
enum bad_dates {
    BAD_DATES_REFUSED,
    BAD_DATES_NEED_TIMES, /* refused, with the advice that --times gets round them */
    BAD_DATES_REVIEWED,
};

/* Sets the sheet's submission times and extensions in the roster. A row that fits no student
 * becomes a stray. `zone` is that of times that state none. */
bool sheet_times_apply(struct roster *roster, const struct class_sheet *sheet,
                       const struct time_zone *zone, enum bad_dates bad_dates,
                       struct buffer *error);

#endif
