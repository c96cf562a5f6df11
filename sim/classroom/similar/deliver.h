/* Writing similarity.json and similarity.html, beside whatever else the folder holds. Each ends in
 * a seal, the checksum of the rest, so one that has been edited or replaced is known to be the
 * teacher's and is never written over. On failure, each function appends the cause to `error`. */
#ifndef PHOBOS_CLASSROOM_SIMILAR_DELIVER_H
#define PHOBOS_CLASSROOM_SIMILAR_DELIVER_H

#include "classroom/similar/study.h"

/* Makes the folder, and says whether the files could be written there. */
bool similarity_check_folder(const char *folder, struct buffer *error);

/* Each file takes the place of the earlier one only once both are whole. */
bool similarity_deliver(const char *folder, const struct study *study, struct buffer *error);

#endif
