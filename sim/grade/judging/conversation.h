/* The other side of a program's console: the steps of a dialogue, or a judge. */
#ifndef PHOBOS_GRADE_CONVERSATION_H
#define PHOBOS_GRADE_CONVERSATION_H

#include "grade/judging/referee.h"
#include "grade/judging/trial.h"

/* It must stay where it is once started. */
struct partner {
    struct trial *trial;
    size_t step;  /* of the dialogue */
    size_t heard; /* bytes of the output that have been dealt with */
    size_t turn;  /* where the output since the latest input starts */
    size_t turns;
    bool satisfied; /* it has ended the test before the program did */
    struct referee referee;
    struct buffer transcript;
};

/* Each of these is false, with a finding, if the test has failed. For a test that has no
 * conversation they do nothing. A judge's command is started in `folder`. */
bool partner_start(struct partner *partner, struct trial *trial, const char *folder,
                   struct finding *finding);

/* The program waits for input: sends it some, ends its input, or becomes `satisfied`. */
bool partner_reply(struct partner *partner, struct finding *finding);

/* The program has ended. */
bool partner_finish(struct partner *partner, struct finding *finding);

void partner_free(struct partner *partner);

#endif
