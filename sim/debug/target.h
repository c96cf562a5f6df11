/* What is to be debugged, as whoever starts a debugger describes it. */
#ifndef PHOBOS_DEBUG_TARGET_H
#define PHOBOS_DEBUG_TARGET_H

#include "session/session.h"

struct debug_target {
    struct session_setup setup; /* of each run; its step limit is only a pause */

    /* Makes the program again from its files, for the debugger to own, and appends what is wrong
     * with it to `out` as whole lines. NULL if it cannot be run. The callback may be NULL. */
    struct program *(*reload)(void *context, struct buffer *out);
    void *context;

    /* A check finds a mistake by running the instruction. With this the run then goes back to
     * before it, so that the line to run next is the one at fault. */
    bool stops_before_findings;

    /* An interrupt gets no explanation of the loop that the run was in, which takes a moment. */
    bool pauses_at_once;
};

#endif
