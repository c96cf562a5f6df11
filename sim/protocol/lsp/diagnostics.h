/* The assembler's messages as the protocol's diagnostics. */
#ifndef PHOBOS_PROTOCOL_LSP_DIAGNOSTICS_H
#define PHOBOS_PROTOCOL_LSP_DIAGNOSTICS_H

#include "protocol/lsp/analyses.h"

enum {
    LSP_MAX_PLACES = 2
};

/* Fills in where a message is shown, and returns how many places that is. */
size_t lsp_message_places(const struct lsp_analysis *analysis, const struct diagnostic *message,
                          struct span places[LSP_MAX_PLACES]);

/* The message as it is shown at one of its places. */
json_t *lsp_diagnostic(const struct lsp *lsp, const struct diagnostic *message, struct span place);

/* Sends what has changed, for every file of the programs that are open. Each document must have its
 * analysis. */
void lsp_publish_diagnostics(struct lsp *lsp);

#endif
