/* A running judge: the teacher's program, with which a conversation is held a line at a time. */
#ifndef PHOBOS_GRADE_REFEREE_H
#define PHOBOS_GRADE_REFEREE_H

#include "grade/judging/sandbox.h"

#include <sys/types.h>

/* It must stay where it is once started. */
struct referee {
    struct sandbox
        sandbox;     /* of a MIPS judge; a command's answers are gathered in its output too */
    size_t answered; /* bytes of that output */
    struct process *process;
    pid_t child;
    int socket;
    bool stalled; /* it neither answered nor ended */
};

/* Each returns NULL, or what went wrong with the judge. A command is started in `folder`. */
const char *referee_start(struct referee *referee, const struct test *test, const char *folder);

/* Sends `message` and waits for one line, which stays valid until the next call. */
const char *referee_ask(struct referee *referee, struct text message, struct text *answer);

void referee_stop(struct referee *referee);

#endif
