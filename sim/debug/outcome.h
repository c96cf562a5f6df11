/* Why a move stopped, as a record for a front end to render. */
#ifndef PHOBOS_DEBUG_OUTCOME_H
#define PHOBOS_DEBUG_OUTCOME_H

#include "debug/breakpoints.h"
#include "diagnostics/diagnostic.h"
#include "system/syscalls.h"

struct debugger;

/* How the user has changed a run. */
enum edit_kind {
    EDIT_VALUE,
    EDIT_KEY,
};

/* Zeroed, it says that the move arrived. */
struct outcome {
    enum outcome_reason {
        REASON_ARRIVED,       /* where it was going */
        REASON_BREAKPOINT,    /* see `hit`, and for a watchpoint `sighting` */
        REASON_FINDING,       /* of a check */
        REASON_ORIGIN,        /* the next instruction makes the write in `sighting` */
        REASON_EDIT,          /* the origin is the user's own `edit` */
        REASON_NO_ORIGIN,     /* nothing wrote the place, so the run is where it was */
        REASON_NO_HISTORY,    /* there is no earlier step */
        REASON_CALL_RETURNED, /* the function that the session was to call, which ends the run */
        REASON_MACHINE_STOP,  /* see `stop`: an end, the step limit or an interrupt */
    } reason;
    enum stop stop;
    bool backward;

    /* A copy, since a temporary breakpoint is gone by the time that the outcome is read. */
    struct breakpoint_hit {
        size_t number;
        enum breakpoint_kind kind;
        bool temporary;
        bool condition_failed; /* it could not be evaluated; see `condition_error` */
    } hit;
    struct sighting sighting;
    enum edit_kind edit;
    bool left_call;                     /* a move out ran to the return, so $v0 is the result */
    const struct syscall_info *service; /* that an interrupt left unfinished, or NULL */

    struct buffer condition_error;
    struct diagnostics findings;    /* what the checks found on the way */
    struct diagnostics explanation; /* of a fault, a limit or an interrupt */
};

/* Leaves it zeroed. */
void outcome_free(struct outcome *outcome);

/* For moves.c: counts a stop at a breakpoint, and deletes one that is temporary. */
void outcome_count_hit(const struct outcome *outcome, struct debugger *debugger);

/* For moves.c: fills in the messages of a move that has just stopped. */
void outcome_explain(struct outcome *outcome, struct debugger *debugger);

#endif
