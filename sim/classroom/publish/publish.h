/* Writing the folder of results. Only files that phobos wrote are ever replaced or deleted, and
 * never one that the command reads. On failure, each function appends the cause to `error`. */
#ifndef PHOBOS_CLASSROOM_PUBLISH_PUBLISH_H
#define PHOBOS_CLASSROOM_PUBLISH_PUBLISH_H

#include "classroom/sheets/gradebook.h"
#include "platform/inputs.h"

struct publish_target {
    const char *folder;
    const struct gradebook *gradebook;
    const struct inputs *inputs;

    /* A results.json that may be replaced, since all that it holds is kept; or NULL. */
    const char *remade;
};

/* Adds the assignment's own file and those that it names. */
void publish_add_inputs(struct inputs *inputs, const struct assignment *assignment);

/* Makes the folder and its parents. */
bool publish_prepare(const char *folder, struct buffer *error);

/* Before grading: whether the results of this class, or of a shard of it if that is not `whole`,
 * could be written. The error lists the files that are in the way. */
bool publish_check(const struct publish_target *destination, const struct roster *roster,
                   bool whole, struct buffer *error);

/* Completes the review, and writes results.json and, unless the results are only a shard's, every
 * report. All is drafted beside the earlier results and takes their place only once it is whole, so
 * a full disk or an interrupt leaves those as they were. If a file cannot be replaced once others
 * have been, the draft stays for the next run to clear. News is appended to `notices` as lines. */
bool publish_results(const struct publish_target *destination, struct results *results,
                     struct buffer *notices, struct buffer *error);

#endif
