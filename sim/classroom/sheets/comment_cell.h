/* A student's feedback in the column of comments of a sheet to upload. */
#ifndef PHOBOS_CLASSROOM_SHEETS_COMMENT_CELL_H
#define PHOBOS_CLASSROOM_SHEETS_COMMENT_CELL_H

#include "judge/records/graded.h"

/* Appends it as one line of HTML, which is how the sites show that column. */
void comment_cell_add(struct buffer *out, const char *assignment, const struct graded *graded);

/* Whether an exported cell is empty, or is feedback that was uploaded before and not edited since.
 * Anything else is a person's. */
bool comment_cell_may_be_replaced(struct text cell);

#endif
