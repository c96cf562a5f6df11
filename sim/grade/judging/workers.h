/* Grading a class in worker processes, so that whatever befalls one costs one submission. */
#ifndef PHOBOS_GRADE_WORKERS_H
#define PHOBOS_GRADE_WORKERS_H

#include "grade/judging/grade.h"

struct batch {
    const struct assignment *assignment;
    const struct roster *roster;
    size_t shard, shard_count; /* from 1: every shard_count-th student is graded */
    size_t workers;

    /* Called at least a few times a second. Returning false abandons the batch. */
    bool (*progress)(void *context, size_t done, size_t total);
    void *context;
};

/* Fills in zeroed `results`, which borrow from the assignment and the roster. False, with the cause
 * appended to `error`, if the batch was abandoned or no worker could be started. */
bool workers_grade(const struct batch *batch, struct results *results, struct buffer *error);

#endif
