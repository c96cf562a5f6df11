/* Whether the functions that a test calls keep to the calling convention. */
#ifndef PHOBOS_JUDGE_VERDICT_CONVENTION_H
#define PHOBOS_JUDGE_VERDICT_CONVENTION_H

#include "judge/run/test_run.h"

/* The first thing that a run did wrong. Zeroed, there is none. */
struct breach {
    struct buffer summary;
    struct run_start start; /* of the call that did it */
    enum reg reg;           /* the first that it did not restore, or REG_NONE */
    int32_t stack_moved;    /* if that is $sp */
    uint32_t address;       /* with no register: where it wrote */
};

/* Call this whenever a function that the test called has returned. */
void convention_check(struct breach *breach, const struct test_run *run, bool is_last);

/* Says in the outcome what the breach was, and where. It sets no verdict. */
void convention_explain(const struct breach *breach, const struct test_run *run,
                        struct test_outcome *outcome);

#endif
