/* Finding the next or the previous step at which to stop. Going forward is running. Going back is
 * running ever earlier stretches again, and taking the last stop in the first that has one. */
#ifndef PHOBOS_DEBUG_SEARCH_H
#define PHOBOS_DEBUG_SEARCH_H

#include "debug/debugger.h"

/* Where a move ended, and why. */
struct outcome {
    enum reason {
        REASON_ARRIVED, /* where it was going */
        REASON_BREAKPOINT,
        REASON_WATCHPOINT,
        REASON_FINDING,      /* of a check; see the debugger's `findings` */
        REASON_ORIGIN,       /* the next instruction is the one that was looked for */
        REASON_EDIT,         /* what was looked for is the user's own edit */
        REASON_NO_HISTORY,   /* there is no earlier step */
        REASON_MACHINE_STOP, /* see `stop`: an end, the step limit or an interrupt */
    } reason;
    enum stop stop;
    struct breakpoint *breakpoint;
    bool condition_failed; /* its condition could not be evaluated */
    struct sighting sighting;
    const char *command; /* that made the edit */
    uint64_t step;
    bool backward;
};

/* What a search is for, beside the user's breakpoints. */
struct goal {
    enum {
        GOAL_NONE,
        GOAL_INSTRUCTION,
        GOAL_LINE,
        GOAL_WHOLE_LINE, /* taking the use of a macro for one line; or a call deeper than `depth` */
        GOAL_RETURN,     /* to `depth` or further out; only forward */
        GOAL_CALL,       /* `addresses` count only at `depth` or further out */
        GOAL_WRITE,      /* that `watch` sees; breakpoints are passed over */
    } kind;
    uint64_t depth;
    const uint32_t *addresses; /* any of which ends it too */
    size_t address_count;
    struct watch *watch;
    uint64_t step; /* ends a search forward too, unless it is 0 */
};

/* The number of calls in progress. A delay slot belongs to the function that it is written in. */
uint64_t search_depth(const struct machine *machine);

/* Runs at least one step. A watchpoint stops it after the instruction that set it off. */
struct outcome search_forward(struct debugger *debugger, const struct goal *goal);

/* Goes back at least one step, but not past `first`. A watchpoint stops it before the instruction
 * that set it off. */
struct outcome search_backward(struct debugger *debugger, const struct goal *goal, uint64_t first);

/* The breakpoint, if any, that holds before the next instruction; else REASON_ARRIVED. */
struct outcome search_here(struct debugger *debugger);

#endif
