/* The call stack as the client sees it. */
#ifndef PHOBOS_PROTOCOL_DAP_STACK_H
#define PHOBOS_PROTOCOL_DAP_STACK_H

#include "protocol/dap/adapter.h"

/* How many uses of macros lead to a span. */
size_t dap_macro_depth(struct span span);

/* Selects the frame that the arguments' `frameId` names, or else the innermost. False, failing the
 * request, if there is no such frame. */
bool dap_select_frame(struct adapter *adapter, const json_t *arguments);

#endif
