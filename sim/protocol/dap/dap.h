/* The debug adapter: the Debug Adapter Protocol in front of the debugger. It debugs one program,
 * which has one thread. docs/editors.md describes what it adds to the protocol. */
#ifndef PHOBOS_PROTOCOL_DAP_DAP_H
#define PHOBOS_PROTOCOL_DAP_DAP_H

#include "protocol/server.h"

/* NULL when out of memory. */
struct server *dap_new(const struct surroundings *surroundings);

#endif
