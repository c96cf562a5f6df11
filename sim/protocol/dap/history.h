/* Where a run is in its history, and going to any step of that. */
#ifndef PHOBOS_PROTOCOL_DAP_HISTORY_H
#define PHOBOS_PROTOCOL_DAP_HISTORY_H

#include "protocol/dap/adapter.h"

/* Whether going forward from here repeats the user's old input, and so cannot take new. */
bool dap_history_replays_input(const struct adapter *adapter);

/* Gives `object` the present `step`, and the `address` and `place` of its instruction. */
void dap_history_put_position(struct adapter *adapter, json_t *object);

#endif
