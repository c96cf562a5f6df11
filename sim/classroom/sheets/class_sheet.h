/* A table with a row for each student: a gradebook that a site exported, or a list of times. */
#ifndef PHOBOS_CLASSROOM_SHEETS_CLASS_SHEET_H
#define PHOBOS_CLASSROOM_SHEETS_CLASS_SHEET_H

#include "classroom/download/roster.h"
#include "classroom/sheets/csv.h"
#include "support/map.h"

/* What the columns hold. One that the sheet lacks is NOT_FOUND. */
struct sheet_columns {
    size_t id;
    LIST(size_t) ids; /* that one, then every other that identifies a student */
    size_t name, first_name, last_name, email, login;
    size_t submitted;
    LIST(size_t) deadlines; /* and extensions, of which the latest holds */

    size_t grade, maximum, changeable, group, status; /* of Moodle's worksheet */
    size_t comments;        /* of that, or of Blackboard's download of one column */
    size_t comments_format; /* of the second */
    size_t end_of_line;     /* of Brightspace's export */
};

/* Zeroed, it is ready to be loaded. */
struct class_sheet {
    const char *path;
    struct csv_table table;
    enum course_site site; /* that exported it, if its headings or its cells show that */
    const struct csv_row *header;
    const struct csv_row *maxima; /* Canvas's row of maximum points, or NULL */
    struct sheet_columns columns;
    struct map rows; /* column and cell to its row, or to the sheet itself if several have it */
};

/* On failure it appends the cause to `error`. Either way, free the sheet. The ids and names in the
 * `roster` show which columns hold them where the headings do not. */
bool class_sheet_load(struct class_sheet *sheet, const char *path, const struct roster *roster,
                      struct buffer *error);
void class_sheet_free(struct class_sheet *sheet);

/* Whether a row stands for a student, as opposed to headings or maximum points. */
bool class_sheet_is_student(const struct class_sheet *sheet, const struct csv_row *row);

/* A cell as submissions give it: Moodle writes "Participant 7", and Brightspace "#user". */
struct text class_sheet_id(const struct class_sheet *sheet, const struct csv_row *row,
                           size_t column);

/* Appends what is the same in all the ways that a spreadsheet or a person writes an id. */
void class_sheet_add_id_key(struct buffer *out, struct text id);

/* Appends the name in a row, which may be spread over two columns. */
void class_sheet_add_name(struct buffer *out, const struct class_sheet *sheet,
                          const struct csv_row *row);

/* The only row with this in the main column of ids, or NULL. */
const struct csv_row *class_sheet_row_of(const struct class_sheet *sheet, struct text id);

/* Whether the ids of submissions from `origin` are the sheet's own, so that no match is in doubt.
 */
bool class_sheet_shares_ids(const struct class_sheet *sheet, enum course_site origin);

/* The only row that fits a person whose submission came from `origin`, or NULL. */
const struct csv_row *class_sheet_find(const struct class_sheet *sheet, enum course_site origin,
                                       struct person person);

/* For each row, the student who fits it or NULL; in the roster's pool. NULL when out of memory. */
struct student **class_sheet_match_rows(const struct class_sheet *sheet, struct roster *roster);

/* What a sheet was read for, besides who its rows are. */
struct sheet_use {
    bool times;
    size_t grades; /* their column, which may be a new one; NOT_FOUND if it is no gradebook */
};

/* Lists every column under `code`, with what it was used for or as ignored. */
void class_sheet_review_columns(const struct class_sheet *sheet, struct sheet_use use,
                                enum review_code code, struct review *review);

#endif
