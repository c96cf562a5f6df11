/* The faults and findings of the latest stop. */
#ifndef PHOBOS_PROTOCOL_DAP_TROUBLE_H
#define PHOBOS_PROTOCOL_DAP_TROUBLE_H

#include "debug/outcome.h"

#include <jansson.h>

/* The fault, limit or finding that a move stopped for; or NULL. */
const struct diagnostic *dap_trouble_of(const struct outcome *outcome);

/* The dialect that an error names, as a client is told of it. */
json_t *dap_other_dialect(const struct diagnostic *error);

#endif
