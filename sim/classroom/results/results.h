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
struct checksum checksum_of_hash(uint64_t hash);

/* A file that was written beside results.json. */
struct written_file {
    const char *path, *checksum;
};

/* Those of one student. */
struct student_adjustments {
    const char *id;
    struct adjustment_list adjustments;
};

struct student_adjustments_list {
    struct student_adjustments *items;
    size_t count;
};

/* Something that a regrade found to be different. docs/results.md lists the causes. */
struct change_reason {
    const char *cause, *text;
};

struct change_reasons {
    struct change_reason *items;
    size_t count;
};

/* One who is not in the class, or has an internal error, has no grade and a score of 0. */
struct grade_change {
    const char *id;
    double old_score, new_score;
    bool had_no_grade, has_no_grade;
    struct change_reasons reasons;
};

/* Zeroed, it is ready to be filled in. */
struct results {
    const char *assignment, *site;
    const char *fingerprint; /* of the assignment and the class, which shards must share */
    double max_score;
    double shard, shard_count;      /* from 1 */
    VEC(struct graded) submissions; /* by ascending id */
    LIST(struct stray_file) strays;
    const char *assignment_checksum; /* empty if a release that had none graded them */

    /* In a shard: of the sheets that adjusted it, or empty. */
    const char *adjustments_checksum;
    const char *adjusted_otherwise; /* after a merge: a shard with other sheets than the first */

    /* Of students who have left the class, in case they come back. */
    struct student_adjustments_list unused_adjustments;

    /* Since the results that these replaced. */
    struct change_reasons assignment_changes;
    LIST(struct grade_change) grade_changes; /* by ascending id */

    struct review review;
    VEC(struct written_file) files;
    struct pool pool;
};

/* Every submission has the same tests, so the first one's stand for all. */
static inline size_t results_test_count(const struct results *results)
{
    return results->submissions.count > 0 ? results->submissions.items->tests.count : 0;
}

/* False, with the cause appended to `error`, if those that were read from `path` break that. */
bool results_check_tests(const struct results *results, const char *path, struct buffer *error);

/* Puts the submissions back in order after some have been added. */
void results_sort(struct results *results);

/* The submission with this id, or NULL. */
const struct graded *results_find(const struct results *results, const char *id);

/* Adds to the review what only the finished results show, such as a test that nobody passes. */
void results_review_class(struct results *results);

void results_free(struct results *results);

/* One submission and what there is to review in it as bytes, for a worker to send, and back.
 * Reading puts the strings in `pool` and adds to `review`; it is false if `bytes` are not that. */
void graded_write(struct buffer *out, const struct graded *graded, const struct review *review);
bool graded_read(struct graded *graded, struct review *review, struct text bytes,
                 struct pool *pool);

void results_write(struct buffer *out, const struct results *results);

/* Fills in zeroed `part` from one results.json, which may be a shard's, with its strings and lists
 * in `pool`. On failure it appends the cause to `error`. Either way, free `part`. */
bool results_load(struct results *part, const char *path, struct pool *pool, struct buffer *error);

/* Fills in zeroed `results` from the files at `paths`, which must be every shard of one run, each
 * once. On failure it appends the cause to `error`. */
bool results_merge(struct results *results, const char *const paths[], size_t count,
                   struct buffer *error);

#endif
