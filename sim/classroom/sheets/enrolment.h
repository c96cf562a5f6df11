/* Completing a class from its gradebook, which knows who is enrolled and who is in which group. */
#ifndef PHOBOS_CLASSROOM_SHEETS_ENROLMENT_H
#define PHOBOS_CLASSROOM_SHEETS_ENROLMENT_H

#include "classroom/sheets/class_sheet.h"

/* Adds the students of a gradebook who handed nothing in, and the names that it knows. A sheet that
 * no submission fits is refused, since it would be filled with zeros. */
bool enrolment_complete(struct roster *roster, const struct class_sheet *sheet,
                        struct buffer *error);

#endif
