/* Reading one student's files into memory, with archives unpacked and pasted text decoded. */
#ifndef PHOBOS_CLASSROOM_DOWNLOAD_UNPACK_H
#define PHOBOS_CLASSROOM_DOWNLOAD_UNPACK_H

#include "classroom/download/roster.h"

/* Fills in and finishes a zeroed submission. */
void unpack_submission(struct submission *submission, const struct roster *roster,
                       const struct student *student);

#endif
