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
void lsp_did_change_workspace_folders(struct lsp_call *call);
void lsp_take_response(struct lsp *lsp, json_t *response);

/* sync.c */
void lsp_did_open(struct lsp_call *call);
void lsp_did_change(struct lsp_call *call);
void lsp_did_save(struct lsp_call *call);
void lsp_did_close(struct lsp_call *call);
void lsp_did_change_watched_files(struct lsp_call *call);

/* fixes.c */
#define LSP_FIX_COMMAND "phobos.applyFix"
#define LSP_DIALECT_COMMAND "phobos.setDialect"
json_t *lsp_code_action(struct lsp_call *call);
json_t *lsp_execute_command(struct lsp_call *call);

/* completion.c, signatures.c and hover.c */
json_t *lsp_completion(struct lsp_call *call);
json_t *lsp_signature_help(struct lsp_call *call);
json_t *lsp_hover(struct lsp_call *call);

/* navigation.c */
json_t *lsp_definition(struct lsp_call *call);
json_t *lsp_references(struct lsp_call *call);
json_t *lsp_document_highlight(struct lsp_call *call);

/* rename.c */
json_t *lsp_prepare_rename(struct lsp_call *call);
json_t *lsp_rename(struct lsp_call *call);

/* outline.c */
json_t *lsp_document_symbol(struct lsp_call *call);

/* colours.c */
json_t *lsp_semantic_legend(void);
json_t *lsp_semantic_tokens(struct lsp_call *call);
json_t *lsp_semantic_tokens_range(struct lsp_call *call);

/* formatting.c */
json_t *lsp_formatting(struct lsp_call *call);
json_t *lsp_range_formatting(struct lsp_call *call);

/* listing.c and help.c */
json_t *lsp_listing(struct lsp_call *call);
json_t *lsp_help(struct lsp_call *call);

/* file_kinds.c */
json_t *lsp_decode(struct lsp_call *call);
json_t *lsp_is_included(struct lsp_call *call);

#endif
