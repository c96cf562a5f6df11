/* The handlers of the protocol's methods, by the file that has them.
 *
 * That of a request returns the result. NULL means that it has called lsp_fail, or else that memory
 * ran out. That of a notification may call lsp_fail too, which is logged. */
#ifndef PHOBOS_PROTOCOL_LSP_METHODS_H
#define PHOBOS_PROTOCOL_LSP_METHODS_H

#include "protocol/lsp/state.h"

/* lifecycle.c */
json_t *lsp_initialize(struct lsp_call *call);
void lsp_initialized(struct lsp_call *call);
json_t *lsp_shutdown(struct lsp_call *call);
void lsp_did_change_configuration(struct lsp_call *call);
void lsp_take_response(struct lsp *lsp, json_t *response);

/* sync.c */
void lsp_did_open(struct lsp_call *call);
void lsp_did_change(struct lsp_call *call);
void lsp_did_save(struct lsp_call *call);
void lsp_did_close(struct lsp_call *call);
void lsp_did_change_watched_files(struct lsp_call *call);

/* fixes.c */
#define LSP_FIX_COMMAND "phobos.applyFix"
json_t *lsp_code_action(struct lsp_call *call);
json_t *lsp_execute_command(struct lsp_call *call);

#endif
