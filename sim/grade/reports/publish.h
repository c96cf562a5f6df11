/* Writing the folder of results. */
#ifndef PHOBOS_GRADE_PUBLISH_H
#define PHOBOS_GRADE_PUBLISH_H

#include "grade/reports/gradebook.h"

/* Makes the folder and its parents. Returns false, with the cause appended to `error`. */
bool publish_prepare(const char *folder, struct buffer *error);

/* Writes results.json and, unless they are only a shard's, every report. All is drafted beside the
 * earlier results and takes their place only once it is whole, so a full disk or an interrupt
 * leaves those as they were. What the teacher should know is appended to `notices` as lines. */
bool publish(const char *folder, struct results *results, const struct gradebook *gradebook,
             bool (*interrupted)(void), struct buffer *notices, struct buffer *error);

#endif
