/* Finding the next or the previous step at which to stop. Going forward is running. Going back is
 * running ever earlier stretches again, and taking the last stop in the first that has one.
 *
 * A search is carried out in as many calls as its caller likes, and finds the same step. */
#ifndef PHOBOS_DEBUG_SEARCH_H
#define PHOBOS_DEBUG_SEARCH_H

#include "debug/debugger.h"

/* What a search is for, beside the user's breakpoints. */
struct search_goal {
    enum {
        GOAL_NONE,
        GOAL_INSTRUCTION,
        GOAL_LINE,
        GOAL_WHOLE_LINE, /* taking the use of a macro for one line; or a call deeper than `depth` */
        GOAL_RETURN,     /* to `depth` or further out; only forward */
        GOAL_CALL,       /* `addresses` count only at `depth` or further out */
    } kind;
    uint64_t depth;

    /* Any of these ends it too. */
    const uint32_t *addresses; /* borrowed only by search_begin */
    size_t address_count;
    struct watch *watch;
    bool has_step;
    uint64_t step;

    bool passes_breakpoints;

    /* Going back, the same search is to be made several times, so it keeps the stops that it passes
     * for search_skip_stop. It may begin with the `length` that the one before had reached. */
    bool repeats;
    uint64_t length;
};

struct passed_stop {
    uint64_t step;
    enum outcome_reason reason;
    struct breakpoint_hit hit;
};

/* Only `outcome` and `length` are for others to read. */
struct search {
    struct debugger *debugger;
    struct machine *machine;
    struct search_goal goal;
    bool backward;
    bool seeks;         /* it only goes to `found_step` */
    VEC(uint32_t) held; /* the machine's breakpoints for the goal, its addresses first */
    struct buffer error;

    uint64_t step_limit; /* going forward, where the user wants a pause */

    /* Going back, the steps from `first` up to `end` have yet to be ruled out. */
    uint64_t first, end;
    uint64_t start, length; /* of the stretch that is running, and of the next */
    bool in_stretch;
    bool found;
    uint64_t found_step;
    VEC(struct passed_stop) passed; /* the latest stops of the stretch, the one found included */

    struct outcome outcome;
};

/* The number of calls in progress. A delay slot belongs to the function that it is written in. */
uint64_t search_depth(const struct machine *machine);

/* It moves at least one step, unless the goal is the present one. A watchpoint stops it after the
 * instruction that set it off or, going back, before. */
void search_begin(struct search *search, struct debugger *debugger, struct search_goal goal,
                  bool backward);

/* A search that passes everything on its way to `step`, or to the nearest step that the run has
 * been at. If the run ended there, that is its outcome. */
void search_begin_seek(struct search *search, struct debugger *debugger, uint64_t step);

/* Goes on, taking the steps that it runs from `*budget`. SESSION_STOPPED means that it is over, for
 * whatever reason, and must be finished. */
struct session_status search_advance(struct search *search, uint64_t *budget);

/* Whether a breakpoint holds before the first step of a search forward. If so, finish the search.
 */
bool search_stops_at_once(struct search *search);

/* Makes a search that `repeats`, and is over but not finished, end at the stop before the one that
 * it found, as the next search would. Of the outcome, only the reason and the hit are then right.
 * False, changing nothing, unless it knows that stop and the reason for it is the same. */
bool search_skip_stop(struct search *search);

/* Gives up as if the user had interrupted. Finish the search next. */
void search_interrupt(struct search *search);

/* Puts the run at the step that was found. */
void search_finish(struct search *search);

/* Frees what the search holds, whether or not it is finished, and leaves the run where it is. */
void search_free(struct search *search);

#endif
