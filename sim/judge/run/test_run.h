/* One run of one test: a process in a sandbox, set up as the test says. */
#ifndef PHOBOS_JUDGE_RUN_TEST_RUN_H
#define PHOBOS_JUDGE_RUN_TEST_RUN_H

#include "analysis/checks/checks.h"
#include "judge/compare/compare.h"
#include "judge/run/sandbox.h"
#include "judge/submission/build.h"

/* Where a called function returns to. No memory map has it, so the return ends the run. */
#define RETURN_ADDRESS UINT32_C(0x3e7e7e7c)

/* What came of a test. Zeroed, it is a pass. */
struct test_outcome {
    enum verdict verdict;
    struct buffer summary;   /* one line */
    struct buffer detail;    /* lines */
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
    struct sandbox sandbox;
    struct process *process;
    enum stop stop;

    /* How the run began. */
    uint32_t first_reg[REG_COUNT];
    bool junk[REG_COUNT]; /* which registers held it */
    uint32_t *addresses;  /* of each input that is an array */
    uint32_t callers_frame;
};

/* Readies a process whose console will give `input`. False, with the reason in `outcome`, if it
 * cannot run. Either way, free the run. */
bool test_run_start(struct test_run *run, const struct build *build, const struct test *test,
                    struct text input, struct test_outcome *outcome);

/* The two halves of that, for whoever makes the process itself, with the run's sandbox as its
 * world. If the run is not to free it, take it back first. */
struct process_options test_run_options(const struct build *build, const struct test *test);
bool test_run_prepare(struct test_run *run, const struct build *build, const struct test *test,
                      struct text input, struct process *process, struct test_outcome *outcome);

/* The run-time checks that the build asks for. Tell new ones what the test has set up, so that they
 * find the same wherever the run is made. */
struct check_options test_run_check_options(const struct build *build);
void test_run_inform_checks(const struct test_run *run, struct checks *checks);

/* Starts `again` so that it repeats `run`, with all the input that it was ever sent. */
bool test_run_repeat(struct test_run *again, const struct test_run *run);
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
 * any, this appends where, as "past the end of argument 1", and sets `*address`. */
bool test_run_find_overrun(const struct test_run *run, struct buffer *where, uint32_t *address);

#endif
