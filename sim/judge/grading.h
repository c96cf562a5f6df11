/* Grading one submission that is held in memory: every test, then the rules, then lateness.
 *
 * The whole path is assignment_load and reference_apply, once; then for each student
 * submission_add_file for each file, submission_finish and grading_run. */
#ifndef PHOBOS_JUDGE_GRADING_H
#define PHOBOS_JUDGE_GRADING_H

#include "judge/assignment/assignment.h"
#include "judge/records/test_notes.h"
#include "judge/submission/build.h"

/* What is not known is empty. */
struct person {
    const char *id, *name, *email, *login;
};

/* Who handed a submission in, and when. */
struct hand_in {
    struct person person;
    int64_t submitted, due;           /* or NO_TIME; `due` is an extension */
    bool marked_late, marked_on_time; /* by the course site */
};

/* The record lies in `pool`, and borrows from the assignment and the person but not from the
 * submission, whose notes it takes. It depends on nothing but the three. What the teacher should
 * look at is added to `review`. Check the pool afterwards. */
struct graded grading_run(const struct assignment *assignment, struct submission *submission,
                          struct hand_in hand_in, struct review *review, struct pool *pool);

/* Hears the records that a student's feedback is rendered from. What it is given is valid only
 * during the call. Any callback may be NULL. */
struct grading_listener {
    void *context;

    /* After each test that is not hidden and could be tried. A rule may yet void its result. */
    void (*test_ended)(void *context, const struct graded_test *result,
                       const struct test_notes *notes);

    /* `span` is the line of the student's that breaks it, or nowhere. */
    void (*rule_broken)(void *context, const struct broken_rule *rule, struct span span);

    /* Only for a teacher's eyes: `test_ended` hears of hidden tests too, and the next is called. */
    bool hears_secrets;

    /* Before a section's tests. The build, which sections may share, lasts until grading ends. */
    void (*section_begins)(void *context, const struct build *build);
};

/* As grading_run, for a caller that wants those records. */
struct graded grading_run_with_listener(const struct assignment *assignment,
                                        struct submission *submission, struct hand_in hand_in,
                                        struct grading_listener listener, struct review *review,
                                        struct pool *pool);

/* The same again, for a caller that cannot wait. Beginning gives NULL when out of memory. Each
 * advance runs at most one test, and is false once there are no more; only then conclude. It may be
 * freed at any time, but before the pool is. */
struct grading *grading_begin(const struct assignment *assignment, struct submission *submission,
                              struct hand_in hand_in, struct grading_listener listener,
                              struct pool *pool);
bool grading_advance(struct grading *grading);
struct graded grading_conclude(struct grading *grading, struct review *review);
void grading_free(struct grading *grading);

/* The record of a student who could not be graded, through no fault of theirs. */
struct graded grading_error_record(const struct assignment *assignment, struct hand_in hand_in,
                                   const char *cause, struct pool *pool);

#endif
