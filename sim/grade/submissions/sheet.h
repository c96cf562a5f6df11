/* A table with a row for each student: a gradebook that a site exported, or a list of times. */
#ifndef PHOBOS_GRADE_SHEET_H
#define PHOBOS_GRADE_SHEET_H

#include "grade/common/csv.h"
#include "grade/submissions/roster.h"
#include "support/map.h"

/* What the columns hold. One that the sheet lacks is NOT_FOUND. */
struct columns {
    size_t id;
    LIST(size_t) ids; /* that one, then every other that identifies a student */
    size_t name, first_name, last_name, email, login;
    size_t submitted;
    LIST(size_t) deadlines; /* and extensions, of which the latest holds */

    size_t grade, maximum, changeable, comments, group, status; /* of Moodle's worksheet */
    size_t end_of_line;                                         /* of Brightspace's export */
};

/* Zeroed, it is ready to be loaded. */
struct sheet {
    const char *path;
    struct table table;
    enum site site; /* that exported it, if its headings or its cells show that */
    const struct row *header;
    const struct row *maxima; /* Canvas's row of maximum points, or NULL */
    struct columns columns;
    struct map rows; /* column and cell to struct row, or to the sheet itself if several have it */
};

/* On failure it appends the cause to `error`. Either way, free the sheet. The ids and names in the
 * `roster` show which columns hold them where the headings do not. */
bool sheet_load(struct sheet *sheet, const char *path, const struct roster *roster,
                struct buffer *error);
void sheet_free(struct sheet *sheet);

/* Whether a row stands for a student, as opposed to headings or maximum points. */
bool sheet_is_student(const struct sheet *sheet, const struct row *row);

/* A cell as submissions give it: Moodle writes "Participant 7", and Brightspace "#user". */
struct text sheet_id(const struct sheet *sheet, const struct row *row, size_t column);

/* Appends the name in a row, which may be spread over two columns. */
void sheet_add_name(struct buffer *out, const struct sheet *sheet, const struct row *row);

/* The only row with this in the main column of ids, or NULL. */
const struct row *sheet_row_of(const struct sheet *sheet, struct text id);

/* Whether the ids of submissions from `origin` are the sheet's own, so that no match is in doubt.
 */
bool sheet_shares_ids(const struct sheet *sheet, enum site origin);

/* The only row that fits a person whose submission came from `origin`, or NULL. */
const struct row *sheet_find(const struct sheet *sheet, enum site origin, struct person person);

/* For each row, the student who fits it or NULL; in the roster's pool. NULL when out of memory. */
struct student **sheet_match_rows(const struct sheet *sheet, struct roster *roster);

/* What a sheet was read for, besides who its rows are. */
struct sheet_use {
    bool times;
    size_t grades; /* their column, which may be a new one; NOT_FOUND if it is no gradebook */
};

/* Lists every column under `code`, with what it was used for or as ignored. */
void sheet_review_columns(const struct sheet *sheet, struct sheet_use use, enum review_code code,
                          struct review *review);

#endif
