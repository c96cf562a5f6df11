/* Running a test and deciding its verdict. */
#ifndef PHOBOS_JUDGE_VERDICT_ASSESSMENT_H
#define PHOBOS_JUDGE_VERDICT_ASSESSMENT_H

#include "judge/rules/rule_monitor.h"
#include "judge/run/conversation.h"
#include "judge/verdict/convention.h"

/* It must stay where it is once run. */
struct assessment {
    struct test_run run;
    struct test_conversation conversation;
    struct test_outcome outcome;
    bool ran;         /* the run could be started */
    double deduction; /* from a test that passes */
    struct breach breach;
    struct run_start culprit; /* the call that the outcome speaks of, unless its index is NO_CALL */
};

/* What the reference's run has that a student's has not. */
struct assessment_learner {
    void *context;

    /* Takes what the latest call gave, before it is checked. False, with the outcome set, if not.
     */
    bool (*learn_call)(void *context, struct assessment *assessment);
};

/* Runs `test` on the monitor's build, which must be fit to run. False, with the outcome set,
 * unless the run came to a proper end.  */
bool assessment_run(struct assessment *assessment, const struct test *test,
                    struct rule_monitor *monitor);

/* The same, for the reference. The learner hears of every call but the last. */
bool assessment_run_learning(struct assessment *assessment, const struct test *test,
                             struct rule_monitor *monitor, struct assessment_learner learner);

/* After a run that came to a proper end, compares it with what the test expects. */
void assessment_compare(struct assessment *assessment);

/* Afterwards, adds what the teacher should know of the run. `suffix` follows the test's name. */
void assessment_review(const struct assessment *assessment, const char *suffix,
                       struct review *review);

void assessment_free(struct assessment *assessment);

#endif
