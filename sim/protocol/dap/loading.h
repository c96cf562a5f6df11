/* From a launch's `program` to a Program. Its files are named as seen from its own folder, which
 * keeps the messages about them short. */
#ifndef PHOBOS_PROTOCOL_DAP_LOADING_H
#define PHOBOS_PROTOCOL_DAP_LOADING_H

#include "protocol/dap/adapter.h"

bool dap_is_folder(const struct adapter *adapter, const char *path);

/* Makes the launch's program of what is called `name` in the launch's folder, and tells the client
 * of its mistakes. False, failing the request, if it cannot be run. */
bool dap_load(struct adapter *adapter, const char *name, struct settings settings);

#endif
