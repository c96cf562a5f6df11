/* A running judge: the teacher's program, with which a conversation is held a line at a time. */
#ifndef PHOBOS_JUDGE_RUN_JUDGE_RUN_H
#define PHOBOS_JUDGE_RUN_JUDGE_RUN_H

#include "judge/run/sandbox.h"
#include "session/session.h"

/* It must stay where it is once started. */
struct judge_run {
    struct sandbox sandbox;  /* of a MIPS judge; a command's answers go to its output too */
    size_t answered;         /* bytes of that output */
    struct session *session; /* of a MIPS judge */
    const struct judge_commands *commands;
    void *command; /* as those started it, or NULL */
    bool stalled;  /* it neither answered nor ended */
};

/* Each returns NULL, or what went wrong with the judge.  */
const char *judge_run_start(struct judge_run *judge, const struct test *test);

/* Sends `message` and waits for one line, which stays valid until the next call. */
const char *judge_run_ask(struct judge_run *judge, struct text message, struct text *answer);

void judge_run_stop(struct judge_run *judge);

#endif
