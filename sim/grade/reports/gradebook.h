/* The sheet that is uploaded to a course site: the teacher's exported one filled in, or a new one.
 */
#ifndef PHOBOS_GRADE_GRADEBOOK_H
#define PHOBOS_GRADE_GRADEBOOK_H

#include "grade/submissions/sheet.h"

/* Zeroed, there is no exported sheet. */
struct gradebook {
    struct sheet sheet;
    size_t column; /* of the grades; one past the last for a new column */
};

/* Loads an exported sheet and finds the assignment's column, which is the one whose heading starts
 * with `column` unless that is NULL. On failure it appends the cause to `error`. */
bool gradebook_load(struct gradebook *gradebook, const char *path, enum site origin,
                    const char *assignment, const char *column, struct buffer *error);
void gradebook_free(struct gradebook *gradebook);

/* Appends the sheet to `out` and returns its file name, or NULL if there is none to make. Plain
 * news is appended to `notices` as lines, and what calls for judgement is added to `review`. */
const char *gradebook_write(struct buffer *out, const struct gradebook *gradebook,
                            const struct results *results, struct review *review,
                            struct buffer *notices);

/* The name that gradebook_write may give for submissions from `origin`, or NULL if it makes none.
 */
const char *gradebook_expected_name(const struct gradebook *gradebook, enum site origin);

/* The name that gradebook_write gives for a site. */
const char *gradebook_file_name(enum site site);

#endif
