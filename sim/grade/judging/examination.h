/* Running a test and deciding its verdict. */
#ifndef PHOBOS_GRADE_EXAMINATION_H
#define PHOBOS_GRADE_EXAMINATION_H

#include "grade/judging/conduct.h"
#include "grade/judging/conversation.h"

/* It must stay where it is once run. */
struct examination {
    struct trial trial;
    struct partner partner;
    struct finding finding;
    bool ran;                    /* the trial could be started */
    double deduction;            /* from a test that passes */
    struct diagnostics warnings; /* of the run-time checks */
};

/* Runs `test` on the conduct's build, which must be fit to run. False, with the finding made,
 * unless the run came to a proper end. A judge's command is started in `folder`. */
bool examination_run(struct examination *examination, const struct test *test,
                     struct conduct *conduct, const char *folder);

/* After a run that came to a proper end, compares it with what the test expects. */
void examination_assess(struct examination *examination);

/* Afterwards, adds what the teacher should know of the run. `suffix` follows the test's name. */
void examination_review(const struct examination *examination, const char *suffix,
                        struct review *review);

void examination_free(struct examination *examination);

#endif
