/* Says why a run stopped: the source line, where a bad value came from, the calls that led there
 * and the likely fix. A run pays nothing for this, since the facts are gathered afterwards by
 * running it again. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_EXPLAIN_H
#define PHOBOS_ANALYSIS_EXPLAIN_EXPLAIN_H

#include "diagnostics/diagnostic.h"
#include "system/process.h"

/* A way to go through a run once more. */
struct rerun {
    void *context;

    /* Gives a process that has made at most `step` steps and will repeat the run from there, with
     * no effect on the world; NULL if there is none. It may be a new one on a sealed journal, or
     * the stopped one put back to a snapshot. If it cannot repeat so much, it may be further on.
     * Breakpoints and requested stops are run through. */
    struct process *(*begin)(void *context, uint64_t step);

    /* Takes that process back, at whatever step it has reached. */
    void (*end)(void *context, struct process *process);

    /* The most steps that `begin` may be behind `step`; 0 for a process that starts again. A run
     * that would take long to repeat is explained without. */
    uint64_t most_behind;
};

/* Appends the message that explains `stop`, which is STOP_FAULT, STOP_STEP_LIMIT, STOP_LIMIT or
 * STOP_INTERRUPTED, and returns it; NULL when out of memory. `process` is as the stop left it, and
 * is not looked at once `rerun` has begun. With no `rerun` it says less.
 *
 * It is an error, unless a game or a waiting program was interrupted. Findings in `all` on the line
 * of a fault are its likely cause, and become its first remarks. */
struct diagnostic *explain_stop(struct diagnostics *all, const struct process *process,
                                enum stop stop, const struct rerun *rerun);

/* Likewise, but a warning, for the fault at pc that the default handler is about to ignore. The
 * process is in the middle of a step, so `rerun` must give another. */
void explain_ignored_fault(struct diagnostics *all, const struct process *process,
                           const struct rerun *rerun);

/* Appends the calls that led to `pc` as remarks, innermost first and with recursion folded.
 * Appends nothing if there are none. */
void explain_calls(struct diagnostics *all, struct diagnostic *to, const struct program *program,
                   const struct call_stack *calls, uint32_t pc);

#endif
