/* The language server: version 3.17 of the Language Server Protocol, for MIPS assembly. */
#ifndef PHOBOS_PROTOCOL_LSP_LSP_H
#define PHOBOS_PROTOCOL_LSP_LSP_H

#include "protocol/server.h"

/* NULL when out of memory. */
struct server *lsp_new(const struct surroundings *surroundings);

#endif
