/* Moving through the run, a slice of time after another. */
#ifndef PHOBOS_PROTOCOL_DAP_RUNNING_H
#define PHOBOS_PROTOCOL_DAP_RUNNING_H

#include "debug/moves.h"

struct adapter;

/* Zeroed, it has not started. */
struct dap_run {
    bool moving;
    struct move move; /* the latest */
    bool terminated;

    /* How many macros the client is shown the run inside. The address does not say, since the use
     * of a macro and the first line of its body share one. */
    size_t macro_depth;
    bool steps_over; /* the latest step went over calls, so a step back does too */

    bool needs_input;
    bool has_asked_for_keys;
};

/* Runs from the first instruction, or stops there if the launch said so. */
void dap_run_start(struct adapter *adapter);

/* Begins a move, which later slices carry out. False, failing the request, if it is refused. */
bool dap_run_begin(struct adapter *adapter, struct move move);

/* For a move that the debugger has begun already. */
void dap_run_follow(struct adapter *adapter, struct move move);

/* Ends the move, if there is one, without telling the client. */
void dap_run_abandon(struct adapter *adapter);

/* Lets a move that waits for input try again. */
void dap_run_end_wait(struct adapter *adapter);

/* Whether the latest move plays the run as the program lived it, and does not just go somewhere. */
bool dap_run_goes_forward(const struct adapter *adapter);

/* Whether the program has begun to look for keys. */
bool dap_run_is_listening(const struct adapter *adapter);

/* As a server's `work`. */
int dap_run_slice(struct adapter *adapter);

#endif
