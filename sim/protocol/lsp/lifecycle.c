/* Starting and stopping, what each side can do, the settings and the workspace's folders. */
#include "protocol/client_paths.h"
#include "protocol/json_settings.h"
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/methods.h"
#include "source/path.h"

#define SETTINGS_SECTION "phobos.settings"

enum {
    SYNC_INCREMENTAL = 2
};

/* Settings */

/* Lays `configured`, which may be NULL, over the initial settings. Bad ones change nothing. */
static bool apply_settings(struct lsp *lsp, json_t *configured)
{
    struct settings settings = settings_default();
    struct arena arena = {0};
    struct buffer problem = {0};
    bool good = json_read_settings(&settings, lsp->initial_settings, OTHER_MEMBERS_REFUSED, &arena,
                                   &problem) &&
                json_read_settings(&settings, configured, OTHER_MEMBERS_REFUSED, &arena, &problem);
    if (good) {
        arena_free(&lsp->settings_arena);
        lsp->settings = settings;
        lsp->settings_arena = arena;
        lsp_forget_all(lsp);
    } else {
        lsp_show_message(lsp, LSP_MESSAGE_ERROR, "phobos cannot use its settings: %s",
                         buffer_string(&problem));
        arena_free(&arena);
    }
    buffer_free(&problem);
    return good;
}

/* Lua, in which Neovim is configured, cannot tell an empty object from an empty array. */
static json_t *unless_empty(json_t *settings)
{
    if (json_is_array(settings) && json_array_size(settings) == 0)
        return NULL;
    return settings;
}

static void ask_for_settings(struct lsp *lsp)
{
    lsp->configuration_id =
        lsp_request(lsp, "workspace/configuration",
                    json_pack("{s[{ss}]}", "items", "section", SETTINGS_SECTION));
}

void lsp_take_response(struct lsp *lsp, json_t *response)
{
    json_t *result = json_object_get(response, "result");
    json_int_t id = json_integer_value(json_object_get(response, "id"));
    if (id == 0 || id != lsp->configuration_id || lsp->phase == LSP_SHUT_DOWN)
        return;
    lsp->configuration_id = 0;
    if (json_is_array(result))
        apply_settings(lsp, unless_empty(json_array_get(result, 0)));
}

void lsp_did_change_configuration(struct lsp_call *call)
{
    json_t *pushed = lsp_member(call->params, "settings." SETTINGS_SECTION);
    if (call->lsp->client.configuration)
        ask_for_settings(call->lsp);
    else
        apply_settings(call->lsp, unless_empty(pushed));
}

/* The workspace */

static void mark_root(struct lsp *lsp, json_t *uri, bool present)
{
    struct buffer name = {0};
    struct buffer folder = {0};
    if (path_from_uri(&name, text_of_json(uri), lsp->server.surroundings->windows)) {
        path_join(&folder, text_of(""), buffer_text(&name));
        if (!text_ends_with_nocase(buffer_text(&folder), "/"))
            buffer_add_char(&folder, '/');
        if (!present)
            json_object_del(lsp->roots, buffer_string(&folder));
        else if (name.failed || folder.failed ||
                 json_object_set_new_nocheck(lsp->roots, buffer_string(&folder), json_true()) != 0)
            lsp_out_of_memory(lsp);
    }
    buffer_free(&name);
    buffer_free(&folder);
}

static void mark_roots(struct lsp *lsp, json_t *folders, bool present)
{
    for (size_t i = 0; i < json_array_size(folders); i++)
        mark_root(lsp, json_object_get(json_array_get(folders, i), "uri"), present);
}

void lsp_did_change_workspace_folders(struct lsp_call *call)
{
    mark_roots(call->lsp, lsp_member(call->params, "event.removed"), false);
    mark_roots(call->lsp, lsp_member(call->params, "event.added"), true);
    lsp_forget_all(call->lsp);
}

/* Capabilities */

static bool has(json_t *capabilities, const char *path)
{
    return json_is_true(lsp_member(capabilities, path));
}

/* Formats are listed in the order of preference. */
static bool prefers_markdown(json_t *capabilities, const char *path)
{
    return text_is(text_of_json(json_array_get(lsp_member(capabilities, path), 0)), "markdown");
}

static struct lsp_client read_capabilities(json_t *capabilities)
{
    json_t *workspace = json_object_get(capabilities, "workspace");
    json_t *document = json_object_get(capabilities, "textDocument");
    json_t *item = lsp_member(document, "completion.completionItem");
    json_t *signature = lsp_member(document, "signatureHelp.signatureInformation");
    return (struct lsp_client){
        .configuration = has(workspace, "configuration"),
        .registers_configuration = has(workspace, "didChangeConfiguration.dynamicRegistration"),
        .registers_watchers = has(workspace, "didChangeWatchedFiles.dynamicRegistration"),
        .apply_edit = has(workspace, "applyEdit"),
        .document_changes = has(workspace, "workspaceEdit.documentChanges"),
        .related_information = has(document, "publishDiagnostics.relatedInformation"),
        .action_literals =
            json_is_object(lsp_member(document, "codeAction.codeActionLiteralSupport")),
        .preferred_actions = has(document, "codeAction.isPreferredSupport"),
        .disabled_actions = has(document, "codeAction.disabledSupport"),
        .snippets = has(item, "snippetSupport"),
        .label_details = has(item, "labelDetailsSupport"),
        .label_offsets = has(signature, "parameterInformation.labelOffsetSupport"),
        .markdown_hover = prefers_markdown(document, "hover.contentFormat"),
        .markdown_completion = prefers_markdown(item, "documentationFormat"),
        .hierarchical_symbols = has(document, "documentSymbol.hierarchicalDocumentSymbolSupport"),
        .prepare_rename = has(document, "rename.prepareSupport"),
        .colours_syntax = has(document, "semanticTokens.augmentsSyntaxTokens"),
    };
}

static json_t *server_capabilities(const struct lsp_client *client)
{
    static const char *const plain[] = {
        "hoverProvider",
        "definitionProvider",
        "referencesProvider",
        "documentHighlightProvider",
        "documentSymbolProvider",
        "documentFormattingProvider",
        "documentRangeFormattingProvider",
        "renameProvider",
    };
    json_t *all = json_pack("{ss}", "positionEncoding", "utf-16");
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        lsp_set(&all, plain[i], json_true());
    lsp_set(&all, "textDocumentSync",
            json_pack("{sb si sb}", "openClose", true, "change", SYNC_INCREMENTAL, "save", true));
    lsp_set(&all, "completionProvider",
            json_pack("{s[ssss]}", "triggerCharacters", "$", ".", "%", " "));
    lsp_set(&all, "signatureHelpProvider",
            json_pack("{s[sss]}", "triggerCharacters", " ", ",", "("));
    lsp_set(&all, "semanticTokensProvider",
            json_pack("{so sb sb}", "legend", lsp_semantic_legend(), "full", true, "range", true));
    lsp_set(&all, "workspace",
            json_pack("{s{sb sb}}", "workspaceFolders", "supported", true, "changeNotifications",
                      true));
    if (client->prepare_rename)
        lsp_set(&all, "renameProvider", json_pack("{sb}", "prepareProvider", true));

    /* Without literals a fix is a command, which asks the client to make the edit. */
    if (client->action_literals) {
        lsp_set(&all, "codeActionProvider", json_pack("{s[s]}", "codeActionKinds", "quickfix"));
        lsp_set(&all, "executeCommandProvider",
                json_pack("{s[s]}", "commands", LSP_DIALECT_COMMAND));
    } else if (client->apply_edit) {
        lsp_set(&all, "codeActionProvider", json_true());
        lsp_set(&all, "executeCommandProvider",
                json_pack("{s[ss]}", "commands", LSP_FIX_COMMAND, LSP_DIALECT_COMMAND));
    }
    return all;
}

/* Starting and stopping */

json_t *lsp_initialize(struct lsp_call *call)
{
    struct lsp *lsp = call->lsp;
    json_t *capabilities = json_object_get(call->params, "capabilities");
    if (!json_is_object(capabilities))
        return lsp_fail(call, LSP_INVALID_PARAMS, "capabilities must be an object");
    lsp->client = read_capabilities(capabilities);
    lsp->phase = LSP_STARTING;
    lsp->roots = json_object();
    mark_root(lsp, json_object_get(call->params, "rootUri"), true);
    mark_roots(lsp, json_object_get(call->params, "workspaceFolders"), true);
    lsp->initial_settings = unless_empty(json_object_get(call->params, "initializationOptions"));
    if (!apply_settings(lsp, NULL))
        lsp->initial_settings = NULL;
    json_incref(lsp->initial_settings);
    return json_pack("{so s{ss ss}}", "capabilities", server_capabilities(&lsp->client),
                     "serverInfo", "name", "phobos", "version", lsp->server.surroundings->version);
}

static void register_for(struct lsp *lsp, const char *method, json_t *options)
{
    lsp_request(lsp, "client/registerCapability",
                json_pack("{s[{ss ss so}]}", "registrations", "id", method, "method", method,
                          "registerOptions", options));
}

void lsp_initialized(struct lsp_call *call)
{
    struct lsp *lsp = call->lsp;
    if (lsp->phase != LSP_STARTING)
        return;
    lsp->phase = LSP_RUNNING;
    if (lsp->client.configuration)
        ask_for_settings(lsp);
    if (lsp->client.registers_configuration)
        register_for(lsp, "workspace/didChangeConfiguration",
                     json_pack("{ss}", "section", SETTINGS_SECTION));

    /* An included file may have any name. */
    if (lsp->client.registers_watchers)
        register_for(lsp, "workspace/didChangeWatchedFiles",
                     json_pack("{s[{ss}]}", "watchers", "globPattern", "**/*"));
}

json_t *lsp_shutdown(struct lsp_call *call)
{
    call->lsp->phase = LSP_SHUT_DOWN;
    call->lsp->server.exit_status = 0;
    return json_null();
}
