/* One run of one test: a process in a sandbox, set up as the test says. */
#ifndef PHOBOS_GRADE_TRIAL_H
#define PHOBOS_GRADE_TRIAL_H

#include "analysis/checks/checks.h"
#include "grade/judging/build.h"
#include "grade/judging/compare.h"
#include "grade/judging/sandbox.h"

/* Where a called function returns to. No memory map has it, so the return ends the run. */
#define RETURN_ADDRESS UINT32_C(0x3e7e7e7c)

/* What came of a test. Zeroed, it is a pass. */
struct finding {
    enum verdict verdict;
    struct buffer summary;   /* one line */
    struct buffer detail;    /* lines */
    struct buffer inside;    /* a text that matched only inside a longer word, and that word */
    struct buffer near_miss; /* likewise for a text that failed by being inside a longer number */
    bool rejected;           /* the test was failed by a text that must not be there */
    bool judge_stalled;
};

/* Sets the verdict and appends to the summary. Returns false. */
bool finding_set(struct finding *finding, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Takes note of how a text was compared that is `wanted` or must not be there. False, with the
 * verdict set, if there was no telling. */
bool finding_note_match(struct finding *finding, const struct expected_text *expected,
                        struct match match, bool wanted);

void finding_free(struct finding *finding);

/* It must stay where it is once started. */
struct trial {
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

/* Readies a process whose console will give `input`. False, with the reason in `finding`, if it
 * cannot run. Either way, free the trial. */
bool trial_start(struct trial *trial, const struct build *build, const struct test *test,
                 struct text input, struct finding *finding);

/* The two halves of that, for whoever makes the process itself, with the trial's sandbox as its
 * world. If the trial is not to free it, take it back first. */
struct process_options trial_options(const struct build *build, const struct test *test);
bool trial_prepare(struct trial *trial, const struct build *build, const struct test *test,
                   struct text input, struct process *process, struct finding *finding);

/* The run-time checks that the build asks for. Tell new ones what the test has set up, so that they
 * find the same wherever the run is made. */
struct check_options trial_check_options(const struct build *build);
void trial_inform_checks(const struct trial *trial, struct checks *checks);

/* Starts `again` so that it repeats `trial`, with all the input that it was ever sent. */
bool trial_repeat(struct trial *again, const struct trial *trial);
void trial_free(struct trial *trial);

/* Whether the run ended with the return of the function that the test calls. */
bool trial_returned(const struct trial *trial);

/* The address of a place in memory. False, with a finding, if its label is missing. */
bool trial_locate(const struct trial *trial, const struct place *place, uint32_t *address,
                  struct finding *finding);

/* The address of a label, in the same way. */
bool trial_find_label(const struct trial *trial, const char *name, uint32_t *address,
                      struct finding *finding);

/* Junk lies on both sides of each array and in the caller's frame. If the program has written over
 * any, this appends where, as "past the end of argument 1", and sets `*address`. */
bool trial_find_overrun(const struct trial *trial, struct buffer *where, uint32_t *address);

#endif
