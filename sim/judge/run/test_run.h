/* One run of one test: a session in a sandbox, set up as the test says. */
#ifndef PHOBOS_JUDGE_RUN_TEST_RUN_H
#define PHOBOS_JUDGE_RUN_TEST_RUN_H

#include "judge/compare/compare.h"
#include "judge/records/test_notes.h"
#include "judge/run/sandbox.h"
#include "judge/submission/build.h"
#include "session/session.h"

/* What came of a test. Zeroed, it is a pass. */
struct test_outcome {
    enum verdict verdict;
    struct buffer summary; /* one line */
    struct test_notes notes;
    struct buffer inside;    /* a text that matched only inside a longer word, and that word */
    struct buffer near_miss; /* likewise for a text that failed by being inside a longer number */
    bool rejected;           /* the test was failed by a text that must not be there */
    bool judge_stalled;
};

/* Sets the verdict and appends to the summary. Returns false. */
bool test_outcome_set(struct test_outcome *outcome, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Takes note of how a text was compared that is `wanted` or must not be there. False, with the
 * verdict set, if there was no telling. */
bool test_outcome_note_match(struct test_outcome *outcome, const struct expected_text *expected,
                             struct compare_result match, bool wanted);

void test_outcome_free(struct test_outcome *outcome);

/* It must stay where it is once started. */
struct test_run {
    const struct test *test;
    const struct build *build;
    struct text input; /* that the console starts with */
    bool is_debugged;  /* by a debugger that owns the session, and whose history takes memory */
    struct sandbox sandbox;
    struct session *session;
    struct process *process; /* the session's */
    enum stop stop;

    /* How the run began. */
    uint32_t first_reg[REG_COUNT];
    bool junk[REG_COUNT]; /* which registers held it */
    uint32_t *addresses;  /* of each input that is an array */
    uint32_t callers_frame;
    struct test_outcome obstacle; /* why it could not */
};

/* False, with the reason in `outcome`, if it cannot run. Either way, free the run. */
bool test_run_start(struct test_run *run, const struct build *build, const struct test *test,
                    struct test_outcome *outcome);

/* The setup that a run's session gets. Of `run`, only the first four members need be filled in.
 * A debugger starts its own sessions from this, so that they are the run that was graded. */
struct session_setup test_run_setup(struct test_run *run);

void test_run_free(struct test_run *run);

/* Whether the run ended with the return of the function that the test calls. */
bool test_run_returned(const struct test_run *run);

/* The address of a place in memory. False, with the outcome set, if its label is missing. */
bool test_run_locate(const struct test_run *run, const struct test_place *place, uint32_t *address,
                     struct test_outcome *outcome);

/* The address of a label, in the same way. */
bool test_run_find_label(const struct test_run *run, const char *name, uint32_t *address,
                         struct test_outcome *outcome);

/* Junk lies on both sides of each array and in the caller's frame. If the program has written over
 * any, this appends where, as "it writes past the end of argument 1", and sets `*address`. */
bool test_run_find_overrun(const struct test_run *run, struct buffer *where, uint32_t *address);

#endif
