/* One test, made ready for a debugger. It is run once as it is for grading, which gives its verdict
 * and all that a dialogue or a judge sent it. The debugger then repeats that run. */
#ifndef PHOBOS_JUDGE_VERDICT_TEST_REPLAY_H
#define PHOBOS_JUDGE_VERDICT_TEST_REPLAY_H

#include "judge/verdict/assessment.h"

/* It must stay where it is once prepared. Zeroed, it can be freed. */
struct test_replay {
    struct build build;
    struct rule_monitor monitor;
    struct assessment graded;
    struct test_run again;
};

/* Returns NULL, or why there is nothing to run; the build may then have messages. It borrows the
 * assignment and the submission. Either way, free it. */
const char *test_replay_prepare(struct test_replay *replay, const struct assignment *assignment,
                                const struct test *test, struct submission *submission);

/* What the debugger's sessions start from. */
struct session_setup test_replay_setup(struct test_replay *replay);

/* The step at which the call that failed begins; 0 if that is the first, or no one call did. */
uint64_t test_replay_failing_step(const struct test_replay *replay);

/* Appends a printable line with the test's name and its verdict. */
void test_replay_add_verdict(struct buffer *out, const struct test_replay *replay);

void test_replay_free(struct test_replay *replay);

#endif
