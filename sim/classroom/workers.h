/* Grading a class in worker processes, so that whatever befalls one costs one submission. */
#ifndef PHOBOS_CLASSROOM_WORKERS_H
#define PHOBOS_CLASSROOM_WORKERS_H

#include "classroom/download/roster.h"
#include "judge/assignment/assignment.h"

struct batch {
    const struct assignment *assignment;
    const struct roster *roster;
    size_t shard, shard_count; /* from 1: every shard_count-th student is graded */
    size_t workers;

    /* If set, this is called as the share that is done grows, and once more with `done` equal to
     * `total` at the end or at an interrupt. */
    void (*progress)(size_t done, size_t total);
};

enum batch_end {
    BATCH_DONE,
    BATCH_ABANDONED, /* at an interrupt, or for want of memory or processes */
    BATCH_JUDGE_BROKEN,
};

/* Fills in zeroed `results`, which borrow from the assignment and the roster. If the batch is not
 * done, the cause is appended to `error`. */
enum batch_end workers_grade(const struct batch *batch, struct results *results,
                             struct buffer *error);

/* What a worker does for one student, in this process: unpacks the files and grades them. */
struct graded workers_grade_student(const struct assignment *assignment,
                                    const struct roster *roster, const struct student *student,
                                    struct review *review, struct pool *pool);

#endif
