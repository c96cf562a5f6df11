/* JSON-RPC: which messages are in order, and who handles each. */
#include "protocol/lsp/lsp.h"

#include "protocol/lsp/analyses.h"
#include "protocol/lsp/diagnostics.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"

/* What is found for a request before its handler is called. */
enum needs {
    NEEDS_DOCUMENT = 1 << 0,
    NEEDS_POSITION = 1 << 1 | NEEDS_DOCUMENT,
    NEEDS_FRESH_FILES = 1 << 2, /* it edits files whose changes a client may not have reported */
};

static const struct request_method {
    const char *name;
    json_t *(*handle)(struct lsp_call *call);
    unsigned needs;
} requests[] = {
    {"initialize", lsp_initialize},
    {"shutdown", lsp_shutdown},
    {"workspace/executeCommand", lsp_execute_command},
    {"textDocument/codeAction", lsp_code_action, NEEDS_DOCUMENT},
    {"textDocument/completion", lsp_completion, NEEDS_POSITION},
    {"textDocument/signatureHelp", lsp_signature_help, NEEDS_POSITION},
    {"textDocument/hover", lsp_hover, NEEDS_POSITION},
    {"textDocument/definition", lsp_definition, NEEDS_POSITION},
    {"textDocument/references", lsp_references, NEEDS_POSITION},
    {"textDocument/documentHighlight", lsp_document_highlight, NEEDS_POSITION},
    {"textDocument/prepareRename", lsp_prepare_rename, NEEDS_POSITION},
    {"textDocument/rename", lsp_rename, NEEDS_POSITION | NEEDS_FRESH_FILES},
    {"textDocument/documentSymbol", lsp_document_symbol, NEEDS_DOCUMENT},
    {"textDocument/semanticTokens/full", lsp_semantic_tokens, NEEDS_DOCUMENT},
    {"textDocument/semanticTokens/range", lsp_semantic_tokens_range, NEEDS_DOCUMENT},
    {"textDocument/formatting", lsp_formatting, NEEDS_DOCUMENT},
    {"textDocument/rangeFormatting", lsp_range_formatting, NEEDS_DOCUMENT},
    {"phobos/listing", lsp_listing, NEEDS_DOCUMENT},
    {"phobos/help", lsp_help},
    {"phobos/decode", lsp_decode},
    {"phobos/isIncluded", lsp_is_included},
};

/* Any other is ignored. So is $/cancelRequest, since a request is answered as soon as it comes. */
static const struct notification_method {
    const char *name;
    void (*handle)(struct lsp_call *call);
} notifications[] = {
    {"initialized", lsp_initialized},
    {"workspace/didChangeConfiguration", lsp_did_change_configuration},
    {"workspace/didChangeWatchedFiles", lsp_did_change_watched_files},
    {"workspace/didChangeWorkspaceFolders", lsp_did_change_workspace_folders},
    {"textDocument/didOpen", lsp_did_open},
    {"textDocument/didChange", lsp_did_change},
    {"textDocument/didSave", lsp_did_save},
    {"textDocument/didClose", lsp_did_close},
};

static void send_error(struct lsp *lsp, json_t *id, enum lsp_error error, const char *cause)
{
    server_send(&lsp->server,
                json_pack("{ss sO? s{si so}}", "jsonrpc", "2.0", "id", id, "error", "code",
                          (int)error, "message", json_of_text(text_of(cause))));
}

static void call_free(struct lsp_call *call)
{
    buffer_free(&call->cause);
    arena_free(&call->arena);
}

/* Requests */

static json_t *call_method(struct lsp_call *call, const struct request_method *method)
{
    if (method->needs & NEEDS_FRESH_FILES)
        lsp_forget_all(call->lsp);
    if ((method->needs & NEEDS_DOCUMENT) && !lsp_find_document(call))
        return NULL;
    if ((method->needs & NEEDS_POSITION) == NEEDS_POSITION &&
        !lsp_read_place(call, "position", &call->cursor))
        return NULL;
    return method->handle(call);
}

static json_t *answer(struct lsp_call *call, struct text name)
{
    enum lsp_phase phase = call->lsp->phase;
    bool initializes = text_is(name, "initialize");
    if (phase == LSP_SHUT_DOWN)
        return lsp_fail(call, LSP_INVALID_REQUEST, "the server has been shut down");
    if (phase == LSP_UNINITIALIZED && !initializes)
        return lsp_fail(call, LSP_SERVER_NOT_INITIALIZED, "the first request must be initialize");
    if (phase != LSP_UNINITIALIZED && initializes)
        return lsp_fail(call, LSP_INVALID_REQUEST, "initialize may be sent only once");
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (text_is(name, requests[i].name))
            return call_method(call, &requests[i]);
    }
    return lsp_fail(call, LSP_METHOD_NOT_FOUND, "there is no request '%.*s'", QUOTED(name));
}

static void take_request(struct lsp *lsp, json_t *id, struct text name, json_t *params)
{
    struct lsp_call call = {lsp, params};
    json_t *result = answer(&call, name);
    if (result)
        server_send(&lsp->server,
                    json_pack("{ss sO so}", "jsonrpc", "2.0", "id", id, "result", result));
    else if (call.error)
        send_error(lsp, id, call.error, buffer_string(&call.cause));
    else
        send_error(lsp, id, LSP_INTERNAL_ERROR, "out of memory");
    call_free(&call);
}

/* Notifications */

static void take_notification(struct lsp *lsp, struct text name, json_t *params)
{
    if (text_is(name, "exit"))
        lsp->server.ended = true;
    if (lsp->phase == LSP_UNINITIALIZED || lsp->phase == LSP_SHUT_DOWN)
        return;
    struct lsp_call call = {lsp, params};
    for (size_t i = 0; i < COUNT_OF(notifications); i++) {
        if (text_is(name, notifications[i].name))
            notifications[i].handle(&call);
    }
    if (call.error) {
        buffer_printf(&call.cause, " (in %.*s)", TEXT_ARG(name));
        lsp_notify(lsp, "window/logMessage",
                   json_pack("{si so}", "type", LSP_MESSAGE_ERROR, "message",
                             json_of_buffer(&call.cause)));
    }
    call_free(&call);
}

/* The server */

static bool is_id(const json_t *id)
{
    return json_is_integer(id) || json_is_string(id);
}

/* Why a message is neither a request nor a notification, or NULL. Some clients send a null for the
 * parameters of a method that has none. */
static const char *find_flaw(json_t *message)
{
    json_t *id = json_object_get(message, "id");
    json_t *params = json_object_get(message, "params");
    if (!json_is_object(message))
        return "a message must be an object";
    if (!text_is(text_of_json(json_object_get(message, "jsonrpc")), "2.0"))
        return "jsonrpc must be \"2.0\"";
    if (!json_is_string(json_object_get(message, "method")))
        return "method must be a string";
    if (id && !is_id(id))
        return "id must be an integer or a string";
    if (params && !json_is_object(params) && !json_is_array(params) && !json_is_null(params))
        return "params must be an object or an array";
    return NULL;
}

static void receive(struct server *self, json_t *message)
{
    struct lsp *lsp = (struct lsp *)self;
    json_t *id = json_object_get(message, "id");
    json_t *method = json_object_get(message, "method");
    json_t *params = json_object_get(message, "params");
    const char *flaw = find_flaw(message);
    if (!method && (json_object_get(message, "result") || json_object_get(message, "error")))
        lsp_take_response(lsp, message);
    else if (flaw)
        send_error(lsp, is_id(id) ? id : NULL, LSP_INVALID_REQUEST, flaw);
    else if (id)
        take_request(lsp, id, text_of_json(method), params);
    else
        take_notification(lsp, text_of_json(method), params);
}

static void reject(struct server *self, const char *cause)
{
    send_error((struct lsp *)self, NULL, LSP_PARSE_ERROR, cause);
}

static int work(struct server *self)
{
    struct lsp *lsp = (struct lsp *)self;
    if (!lsp->unpublished || lsp->phase == LSP_SHUT_DOWN || self->outbox.failed)
        return SERVER_IDLE;
    if (!lsp_analyse_documents(lsp))
        return 0;
    lsp_publish_diagnostics(lsp);
    lsp->unpublished = false;
    return SERVER_IDLE;
}

static void close_server(struct server *self)
{
    struct lsp *lsp = (struct lsp *)self;
    lsp_forget_all(lsp);
    VEC_FREE(&lsp->analyses);
    while (lsp->documents.count > 0)
        lsp_document_remove(lsp, lsp->documents.items[0]);
    VEC_FREE(&lsp->documents);
    arena_free(&lsp->settings_arena);
    json_decref(lsp->initial_settings);
    json_decref(lsp->roots);
    json_decref(lsp->published);
}

struct server *lsp_new(const struct surroundings *surroundings)
{
    static const struct server_type type = {receive, reject, work, close_server};
    struct lsp *lsp = calloc(1, sizeof *lsp);
    if (!lsp)
        return NULL;
    lsp->server = (struct server){&type, surroundings, .exit_status = 1};
    lsp->settings = settings_default();
    lsp->overlay = lsp_overlay(lsp);
    lsp->siblings = (struct sibling_cache){&lsp->overlay, lsp->settings.dialect};
    lsp->includers.reader = &lsp->overlay;
    return &lsp->server;
}
