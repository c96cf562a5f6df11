/* A table with a row for each student: a gradebook that a site exported, or a list of times. */
#ifndef PHOBOS_GRADE_SHEET_H
#define PHOBOS_GRADE_SHEET_H

#include "grade/common/csv.h"
#include "grade/submissions/roster.h"
#include "support/map.h"

/* Zeroed, it is ready to be loaded. */
struct sheet {
    const char *path;
    struct table table;
    enum site site; /* that exported it, if its headings show that */
    const struct row *header;
    size_t id_column;
    LIST(size_t) id_columns;  /* that one, then every other that identifies a student */
    LIST(size_t) due_columns; /* of deadlines and extensions, of which the latest holds */
    struct map rows; /* column and cell to struct row, or to the sheet itself if several have it */
};

/* On failure it appends the cause to `error`. Either way, free the sheet. `origin` is the site that
 * the submissions came from, which explains a sheet whose headings are not in English. */
bool sheet_load(struct sheet *sheet, const char *path, enum site origin, struct buffer *error);
void sheet_free(struct sheet *sheet);

/* Whether a row is Canvas's of maximum points. */
bool sheet_is_maxima(const struct sheet *sheet, const struct row *row);

/* Whether a row stands for a student, as opposed to headings or maximum points. */
bool sheet_is_student(const struct sheet *sheet, const struct row *row);

/* Whether the ids of submissions from `origin` are the sheet's own, so that no match is in doubt.
 */
bool sheet_shares_ids(const struct sheet *sheet, enum site origin);

/* The only row that fits a person whose submission came from `origin`, or NULL. */
const struct row *sheet_find(const struct sheet *sheet, enum site origin, struct person person);

/* Adds the students of a gradebook who handed nothing in, and the names that it knows. A sheet that
 * no submission fits is refused, since it would be filled with zeros. */
bool sheet_complete_roster(const struct sheet *sheet, struct roster *roster, struct buffer *error);

/* Whether it has a column of submission times or of extended deadlines. */
bool sheet_has_times(const struct sheet *sheet);

/* Sets those times in the roster. A row that fits no student becomes a stray. */
bool sheet_apply_times(const struct sheet *sheet, struct roster *roster, const char *zone,
                       struct buffer *error);

#endif
