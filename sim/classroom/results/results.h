/* What grading found in a whole class, and its stored form, results.json. Every report is made from
 * this alone, so shards that are merged give the same reports as one run. */
#ifndef PHOBOS_CLASSROOM_RESULTS_RESULTS_H
#define PHOBOS_CLASSROOM_RESULTS_RESULTS_H

#include "judge/records/graded.h"
#include "judge/records/review.h"

enum {
    RESULTS_VERSION = 1,
    MOST_RESULTS_BYTES = 1 << 30,
};

#define RESULTS_FORMAT "phobos-results"

/* In results.json, this follows everything but the submissions. */
#define RESULTS_SUBMISSIONS ",\n  \"submissions\": ["

/* A file of the export that belongs to no student. */
struct stray_file {
    const char *path, *reason;
};

/* By this, a file is known not to have been changed. */
struct checksum {
    char digits[17];
};

struct checksum checksum_of(struct text bytes);

/* A file that was written beside results.json. */
struct written_file {
    const char *path, *checksum;
};

/* Zeroed, it is ready to be filled in. */
struct results {
    const char *assignment, *site;
    const char *fingerprint; /* of the assignment and the class, which shards must share */
    double max_score;
    double shard, shard_count;      /* from 1 */
    VEC(struct graded) submissions; /* by ascending id */
    LIST(struct stray_file) strays;
    struct review review;
    VEC(struct written_file) files;
    struct pool pool;
};

/* Every submission has the same tests, so the first one's stand for all. */
static inline size_t results_test_count(const struct results *results)
{
    return results->submissions.count > 0 ? results->submissions.items->tests.count : 0;
}

/* The submission with this id, or NULL. */
const struct graded *results_find(const struct results *results, const char *id);

/* Adds to the review what only the finished results show, such as a test that nobody passes. */
void results_review_class(struct results *results);

void results_free(struct results *results);

/* One submission and what there is to review in it as a line of JSON, and back. Reading puts the
 * strings in `pool` and adds to `review`; it is false if `json` is not that. */
void graded_write(struct buffer *out, const struct graded *graded, const struct review *review);
bool graded_read(struct graded *graded, struct review *review, struct text json, struct pool *pool);

void results_write(struct buffer *out, const struct results *results);

/* Fills in zeroed `results` from the files at `paths`, which must be every shard of one run, each
 * once. On failure it appends the cause to `error`. */
bool results_merge(struct results *results, const char *const paths[], size_t count,
                   struct buffer *error);

#endif
