/* The sheet that is uploaded to a course site: the teacher's exported one filled in, or a new one.
 */
#ifndef PHOBOS_CLASSROOM_SHEETS_GRADEBOOK_H
#define PHOBOS_CLASSROOM_SHEETS_GRADEBOOK_H

#include "classroom/sheets/class_sheet.h"
#include "judge/parsing/pattern.h"

enum {
    MOST_COLUMN_POINTS = 1000000000
};

/* What the teacher says of the exported sheet. */
struct gradebook_options {
    const char *path;
    const char *column; /* how its heading starts; NULL if it is named after the assignment */
    double maximum;     /* of that column; 0 to find it in the sheet */
};

/* Zeroed, there is no exported sheet. */
struct gradebook {
    struct class_sheet sheet;
    struct pattern *grade_heading; /* how its site heads a column of grades, or NULL */
    size_t column;                 /* of the grades; one past the last for a new column */
    double maximum;                /* of the column; 0 for a new one */
    double
        written_maximum; /* as the sheet has it, whatever the teacher says; 0 if it is not clear */
    bool decimal_comma;
};

/* Loads an exported sheet, for a class that is about to be graded or for one that has been. It is
 * refused unless the assignment's column and its maximum are clear. On failure these append the
 * cause to `error`. Either way, free the gradebook. */
bool gradebook_load(struct gradebook *gradebook, const struct gradebook_options *options,
                    const char *assignment, const struct roster *roster, struct buffer *error);
bool gradebook_load_for_results(struct gradebook *gradebook,
                                const struct gradebook_options *options,
                                const struct results *results, struct buffer *error);
void gradebook_free(struct gradebook *gradebook);

/* Whether the site heads this column as one of grades, whichever assignment's they are. */
bool gradebook_holds_grades(const struct gradebook *gradebook, size_t column);

/* Appends the sheet to `out` and returns its file name, or NULL if there is none to make. Plain
 * news is appended to `notices` as lines, and what calls for judgement goes on the results' review.
 */
const char *gradebook_write(struct buffer *out, const struct gradebook *gradebook,
                            struct results *results, struct buffer *notices);

/* Whether the file is a sheet that any release of phobos wrote for these results. A site's own
 * export lacks their grades, or has other assignments' too. */
bool gradebook_was_written(const char *path, const struct results *results);

/* The name that gradebook_write may give for submissions from `origin`, or NULL if it makes none.
 */
const char *gradebook_expected_name(const struct gradebook *gradebook, enum course_site origin);

/* The name that gradebook_write gives for a site. */
const char *gradebook_file_name(enum course_site site);

#endif
