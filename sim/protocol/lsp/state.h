/* The state of the language server, shared by the files of this folder.
 *
 * lsp.c reads JSON-RPC and calls a handler from its table (methods.h). The open documents lie over
 * the disk (documents.h), and the programs that they belong to are assembled from both
 * (analyses.h). Every feature renders what such an analysis holds. */
#ifndef PHOBOS_PROTOCOL_LSP_STATE_H
#define PHOBOS_PROTOCOL_LSP_STATE_H

#include "protocol/json_text.h"
#include "protocol/lsp/includers.h"
#include "protocol/server.h"
#include "session/project.h"

enum lsp_error {
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_INTERNAL_ERROR = -32603,
    LSP_SERVER_NOT_INITIALIZED = -32002,
    LSP_REQUEST_FAILED = -32803,
};

enum lsp_message_type {
    LSP_MESSAGE_ERROR = 1,
    LSP_MESSAGE_WARNING = 2,
    LSP_MESSAGE_INFORMATION = 3,
};

/* What the client has said that it can do. */
struct lsp_client {
    bool configuration, registers_configuration, registers_watchers;
    bool apply_edit, document_changes;
    bool related_information, action_literals, preferred_actions, disabled_actions;
    bool snippets, label_details, label_offsets;
    bool markdown_hover, markdown_completion;
    bool hierarchical_symbols, prepare_rename, colours_syntax;
};

struct lsp {
    struct server server;
    enum lsp_phase {
        LSP_UNINITIALIZED,
        LSP_STARTING, /* until the client says `initialized` */
        LSP_RUNNING,
        LSP_SHUT_DOWN,
    } phase;
    struct lsp_client client;
    json_int_t last_id; /* of the server's own requests */

    struct settings settings;
    struct arena settings_arena;
    json_t *initial_settings;    /* from `initialize`, or NULL */
    json_int_t configuration_id; /* of the latest request for the others */

    VEC(struct lsp_document *) documents;
    bool documents_refused;     /* the client has opened more than the limit */
    struct file_reader overlay; /* the documents, and else the disk */

    json_t *roots; /* its keys are the workspace's folders, each with a slash at its end */
    struct lsp_includers includers;
    struct sibling_cache siblings;
    VEC(struct lsp_analysis *) analyses;
    bool unpublished;  /* something has changed since the diagnostics were sent */
    json_t *published; /* from each URI to the parameters last sent for it */
};

/* A request or notification that is being handled. */
struct lsp_call {
    struct lsp *lsp;
    json_t *params;

    /* What the parameters name, as far as the method's row asks for it. */
    const struct lsp_analysis *analysis;
    const struct source_file *file;
    struct span cursor; /* an empty span, whose line may be the one after the file's last */

    enum lsp_error error; /* or 0 */
    struct buffer cause;
    struct arena arena; /* lasts as long as the call */
};

/* Makes the call fail, and returns NULL for a handler to return. */
json_t *lsp_fail(struct lsp_call *call, enum lsp_error error, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These take `params`. A request returns its id. */
void lsp_notify(struct lsp *lsp, const char *method, json_t *params);
json_int_t lsp_request(struct lsp *lsp, const char *method, json_t *params);

void lsp_show_message(struct lsp *lsp, enum lsp_message_type type, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives up: the driver then ends the server. */
static inline void lsp_out_of_memory(struct lsp *lsp)
{
    lsp->server.outbox.failed = true;
}

/* The member that a path such as "textDocument.uri" leads to, or NULL. */
json_t *lsp_member(json_t *object, const char *path);

/* Whether `array` has that string. */
bool lsp_lists(json_t *array, const char *string);

/* These take `value`. If either it or the container is NULL, or memory runs out, the container is
 * freed and becomes NULL, so a builder checks only at the end. */
void lsp_append(json_t **array, json_t *value);
void lsp_set(json_t **object, const char *key, json_t *value);

#endif
