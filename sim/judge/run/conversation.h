/* The other side of a program's console: the steps of a dialogue, or a judge. */
#ifndef PHOBOS_JUDGE_RUN_CONVERSATION_H
#define PHOBOS_JUDGE_RUN_CONVERSATION_H

#include "judge/run/judge_run.h"
#include "judge/run/test_run.h"

/* It must stay where it is once started. */
struct test_conversation {
    struct test_run *run;
    size_t step;  /* of the dialogue */
    size_t heard; /* bytes of the output that have been dealt with */
    size_t turn;  /* where the output since the latest input starts */
    size_t turns;
    bool satisfied; /* it has ended the test before the program did */
    struct judge_run judge;
    struct buffer transcript;
};

/* Each of these is false, with the outcome set, if the test has failed. For a test that has no
 * conversation they do nothing.  */
bool conversation_start(struct test_conversation *conversation, struct test_run *run,
                        struct test_outcome *outcome);

/* The program has `ended`, or waits for input. If it waits, this sends it some, ends its input, or
 * becomes `satisfied`. */
bool conversation_reply(struct test_conversation *conversation, bool ended,
                        struct test_outcome *outcome);

void conversation_free(struct test_conversation *conversation);

#endif
