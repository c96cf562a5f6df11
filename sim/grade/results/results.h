/* What grading found, and its stored form, results.json. Every report is made from this alone, so
 * shards that are merged give the same reports as one run. docs/results.md describes the fields. */
#ifndef PHOBOS_GRADE_RESULTS_H
#define PHOBOS_GRADE_RESULTS_H

#include "grade/results/review.h"

enum {
    RESULTS_VERSION = 1,
    MOST_RESULTS_BYTES = 1 << 30,
};

#define RESULTS_FORMAT "phobos-results"

/* In results.json, this follows everything but the submissions. */
#define RESULTS_SUBMISSIONS ",\n  \"submissions\": ["

enum verdict {
    VERDICT_PASS,
    VERDICT_WRONG_ANSWER,
    VERDICT_ASSEMBLY_ERROR,
    VERDICT_FAULT,
    VERDICT_STEP_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_INPUT_ENDED,
    VERDICT_MISSING_LABEL,
    VERDICT_NO_RETURN,
    VERDICT_CONVENTION,
    VERDICT_RULE,
    VERDICT_NO_SUBMISSION,
    VERDICT_INTERNAL_ERROR,
    VERDICT_COUNT
};

const char *verdict_name(enum verdict verdict);

/* Below, no string is NULL: what is not known is empty. */

struct test_result {
    const char *name, *section;
    bool hidden;
    enum verdict verdict;
    double score, max_score;
    double steps;
    const char *summary;  /* one line, the same for all who failed in the same way */
    const char *detail;   /* lines, for this submission */
    size_t hidden_number; /* its place among the hidden tests, from 1; or 0 */
};

/* All that a student is told of a hidden test, with its number. */
#define HIDDEN_TEST "hidden test %zu"

/* Appends a test's name for the teacher, with what students call it if it is hidden. */
void results_add_test_title(struct buffer *out, const char *name, size_t hidden_number);

struct broken_rule {
    const char *name, *section, *reason;
    bool dealbreaker;
    double deduction;
};

enum lateness {
    LATENESS_NOT_CHECKED, /* there is no due date */
    LATENESS_NO_TIME,     /* nothing says when it came */
    LATENESS_ON_TIME,
    LATENESS_LATE,
    LATENESS_MARKED_LATE, /* the site says so, but not by how much; nothing was deducted */
    LATENESS_COUNT
};

const char *lateness_name(enum lateness lateness);

/* In a line of the notes, this comes between the name of a file that was not graded and why. */
#define LEFT_OUT " was left out: "

struct graded {
    const char *id, *name, *email, *login;
    double score, max_score;
    double raw_score; /* before the late multiplier */
    bool incomplete;  /* an internal error struck, so the score is no grade */

    const char *submitted; /* in UTC */
    enum lateness lateness;
    double days_late, multiplier;

    const char *problem;  /* why there was nothing to grade */
    const char *notes;    /* lines on how the files were taken */
    const char *messages; /* lines from the assembler */
    LIST(struct broken_rule) rules;
    LIST(struct test_result) tests;
};

/* A file of the export that belongs to no student. */
struct stray {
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
    VEC(struct stray) strays;
    struct review review;
    VEC(struct written_file) files;
    struct pool pool;
};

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
