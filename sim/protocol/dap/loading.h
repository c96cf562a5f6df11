/* From a launch's `program` to a Program. Its files are named as seen from its own folder, which
 * keeps the messages about them short. */
#ifndef PHOBOS_PROTOCOL_DAP_LOADING_H
#define PHOBOS_PROTOCOL_DAP_LOADING_H

#include "protocol/dap/adapter.h"

bool dap_is_folder(const struct adapter *adapter, const char *path);

/* Makes the launch's program and folder from an absolute path, and tells the client of the
 * program's mistakes. False, failing the request, if it cannot be run. */
bool dap_load(struct adapter *adapter, const char *path, struct settings settings);

/* Shows why a program does not assemble, fails the request, and returns false. */
bool dap_refuse_program(struct adapter *adapter, const struct diagnostics *messages);

#endif
