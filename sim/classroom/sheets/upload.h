/* The two ways of making the sheet to upload, for gradebook.c. */
#ifndef PHOBOS_CLASSROOM_SHEETS_UPLOAD_H
#define PHOBOS_CLASSROOM_SHEETS_UPLOAD_H

#include "classroom/sheets/gradebook.h"

/* Appends the exported sheet with the grades in it. */
void upload_fill(struct buffer *out, const struct gradebook *gradebook,
                 const struct results *results, struct review *review);

/* Appends a sheet made from the results alone. False if the site would not take one. */
bool upload_make(struct buffer *out, const struct results *results, struct review *review);

static inline struct person upload_person(const struct graded *graded)
{
    return (struct person){graded->id, graded->name, graded->email, graded->login};
}

/* A score as it goes in the gradebook's column. */
double upload_scale(const struct gradebook *gradebook, const struct results *results, double score);

/* The grade to upload to a column that takes `most`, or any number if that is 0. Moodle skips a
 * greater one, so there it is cut down. What the site may not count in full goes on the review. */
double upload_limit(enum course_site site, const struct graded *graded, double grade, double most,
                    struct review *review);

#endif
