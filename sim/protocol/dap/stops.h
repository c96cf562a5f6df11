/* Telling the client why the run has stopped, or that it is over. */
#ifndef PHOBOS_PROTOCOL_DAP_STOPS_H
#define PHOBOS_PROTOCOL_DAP_STOPS_H

#include "protocol/dap/adapter.h"

/* Reports the outcome of the move that has just ended. */
void dap_stops_report(struct adapter *adapter);

/* Sends a `stopped` event. It takes `description`, which may be NULL. */
void dap_stops_announce(struct adapter *adapter, const char *reason, json_t *description);

/* Sends a `continued` event, for a move that a request of the protocol's own did not begin. */
void dap_stops_resume(struct adapter *adapter);

/* Ends the session with the exit status of a run that has gone as far as it can. */
void dap_stops_exit(struct adapter *adapter);

/* Ends the session wherever the run is, if there is one. */
void dap_stops_terminate(struct adapter *adapter);

#endif
