/* What is to be debugged, as whoever starts a debugger describes it. */
#ifndef PHOBOS_DEBUG_TARGET_H
#define PHOBOS_DEBUG_TARGET_H

#include "analysis/checks/checks.h"

/* Everything in it is borrowed for the life of the debugger. Any callback may be NULL. */
struct debug_target {
    const struct program *program;
    struct process_options options;
    uint64_t max_steps;          /* a run pauses on getting there; 0 for nowhere */
    struct check_options checks; /* none, if none is enabled */
    void *context;

    /* Readies each new process before its first step: sets registers and memory, or attaches
     * observers. The process before it is gone by then, and the checks are attached afterwards.
     * False when out of memory. */
    bool (*prepare)(void *context, struct process *process);

    /* Tells the checks of what `prepare` did, before the first step. */
    void (*inform_checks)(void *context, struct checks *checks);

    /* `prepare` has set up a call: pc is a function and $ra its way back. */
    bool starts_in_call;

    /* Lets go of a prepared process, whose snapshots are gone and which is freed next. */
    void (*release)(void *context, struct process *process);

    /* If a final `stop` means something else here, such as the return from that call, appends it as
     * whole lines and returns true. */
    bool (*describe_end)(void *context, const struct process *process, enum stop stop,
                         struct buffer *out);

    /* Makes the program again from its files, for the debugger to own, and appends what is wrong
     * with it to `out` as whole lines. NULL if it cannot be run. */
    struct program *(*reload)(void *context, struct buffer *out);
};

#endif
