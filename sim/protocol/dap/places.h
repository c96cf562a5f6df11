/* Registers and memory as the client names them, to change them, watch them or trace them back. */
#ifndef PHOBOS_PROTOCOL_DAP_PLACES_H
#define PHOBOS_PROTOCOL_DAP_PLACES_H

#include "protocol/dap/adapter.h"

/* Reads the `dataId` of a data breakpoint. False, failing the request, if it is none. */
bool dap_place_of_id(struct adapter *adapter, struct text id, struct place *place);

/* Changes the first value of a place. False, failing the request, if that is refused. */
bool dap_change(struct adapter *adapter, struct place place, struct value value);

/* After the response to a change that found the run at `before`, has the client look again. */
void dap_announce_change(struct adapter *adapter, struct progress before);

#endif
