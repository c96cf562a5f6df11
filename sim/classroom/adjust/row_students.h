/* Whom a row of a sheet of adjustments is for. Unlike a gradebook, such a sheet may have several
 * rows for one student, and one row for a whole group. */
#ifndef PHOBOS_CLASSROOM_ADJUST_ROW_STUDENTS_H
#define PHOBOS_CLASSROOM_ADJUST_ROW_STUDENTS_H

#include "classroom/sheets/class_index.h"
#include "classroom/sheets/class_sheet.h"

/* The one student, or the members of the one group, that all of the row's ids and its name agree
 * on. If there is none, the reason is appended to `remark`. If there is, something is appended only
 * if a part of the row does not fit them. */
struct student_matches row_students_find(struct class_index *index, const struct class_sheet *sheet,
                                         const struct csv_row *row, struct buffer *remark);

#endif
