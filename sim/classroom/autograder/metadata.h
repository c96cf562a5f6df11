/* What Gradescope tells an autograder about a submission. */
#ifndef PHOBOS_CLASSROOM_AUTOGRADER_METADATA_H
#define PHOBOS_CLASSROOM_AUTOGRADER_METADATA_H

#include "classroom/download/roster.h"

/* Sets when the student submitted and was due, from the submission_metadata.json at `path`. On
 * failure it appends the cause to `error`. */
bool autograder_read_times(const char *path, const struct assignment *assignment,
                           struct student *student, struct buffer *error);

#endif
