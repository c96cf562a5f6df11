/* Quick fixes: the cures that the assembler's messages carry. */
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/diagnostics.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "support/utf8.h"

static json_t *edit_of(const struct lsp *lsp, const struct fix *fix)
{
    VEC(struct lsp_edit) edits = {0};
    bool whole = true;
    for (const struct fix_edit *edit = fix->edits; edit && whole; edit = edit->next)
        whole = VEC_PUSH(&edits, (struct lsp_edit){edit->span, text_of(edit->text)});
    json_t *json = whole ? lsp_workspace_edit(lsp, edits.items, edits.count) : NULL;
    VEC_FREE(&edits);
    return json;
}

static json_t *title_of(const struct fix *fix)
{
    struct buffer title = {0};
    utf8_add_printable(&title, text_of(fix->title));
    return json_of_buffer(&title);
}

static json_t *action_of(const struct lsp *lsp, const struct diagnostic *message, struct span place,
                         const struct fix *fix)
{
    json_t *action = json_pack("{so}", "title", title_of(fix));
    if (!lsp->client.action_literals) {
        lsp_set(&action, "command", json_string(LSP_FIX_COMMAND));
        lsp_set(&action, "arguments", json_pack("[o]", edit_of(lsp, fix)));
        return action;
    }
    lsp_set(&action, "kind", json_string("quickfix"));
    lsp_set(&action, "diagnostics", json_pack("[o]", lsp_diagnostic(lsp, message, place)));
    lsp_set(&action, "edit", edit_of(lsp, fix));
    if (lsp->client.preferred_actions && fix == message->fixes)
        lsp_set(&action, "isPreferred", json_true());
    return action;
}

static json_t *refusal_of(const struct fix *fix, const struct source_file *file)
{
    struct buffer reason = {0};
    buffer_printf(&reason, LSP_NOT_UNICODE_FORMAT, TEXT_ARG(lsp_file_name(file->path)));
    return json_pack("{so ss s{so}}", "title", title_of(fix), "kind", "quickfix", "disabled",
                     "reason", json_of_buffer(&reason));
}

/* False if the fix was made from a text that has changed since, and so is left out. */
static bool add_action(struct lsp *lsp, json_t **actions, const struct diagnostic *message,
                       struct span place, const struct fix *fix)
{
    const struct source_file *file = NULL;
    enum lsp_editability editability = LSP_EDITABLE;
    for (const struct fix_edit *edit = fix->edits; edit && editability == LSP_EDITABLE;
         edit = edit->next) {
        if (edit->span.file != file)
            editability = lsp_editability(lsp, edit->span.file);
        file = edit->span.file;
    }
    if (editability == LSP_EDITABLE)
        lsp_append(actions, action_of(lsp, message, place, fix));
    else if (editability == LSP_NOT_UNICODE && lsp->client.disabled_actions)
        lsp_append(actions, refusal_of(fix, file));
    return editability != LSP_STALE;
}

/* The protocol cannot edit a client's settings, so this is a command, which a client may take over.
 */
static json_t *dialect_action(const struct lsp *lsp, const struct diagnostic *message,
                              struct span place)
{
    const struct dialect *dialect = dialect_find(text_of(message->dialect));
    json_t *command =
        json_pack("{so ss s[s]}", "title", json_sprintf("Use %s's dialect", dialect->title),
                  "command", LSP_DIALECT_COMMAND, "arguments", dialect->name);
    if (!lsp->client.action_literals)
        return command;
    return json_pack("{sO ss s[o] so}", "title", json_object_get(command, "title"), "kind",
                     "quickfix", "diagnostics", lsp_diagnostic(lsp, message, place), "command",
                     command);
}

static bool wants_fixes(const struct lsp_call *call)
{
    const struct lsp_client *client = &call->lsp->client;
    json_t *only = lsp_member(call->params, "context.only");
    if (!client->action_literals && !client->apply_edit)
        return false;
    return !json_is_array(only) || lsp_lists(only, "quickfix") || lsp_lists(only, "");
}

/* The cursor need only be on a message's line. */
static json_t *find_actions(struct lsp_call *call, bool *stale)
{
    struct span start, end;
    if (!lsp_read_range(call, &start, &end))
        return NULL;
    json_t *actions = json_array();
    if (!wants_fixes(call))
        return actions;
    VEC_EACH(struct diagnostic *const, message, &call->analysis->messages.list) {
        struct span places[LSP_MAX_PLACES];
        bool curable = (*message)->fixes || (*message)->dialect;
        size_t count = curable ? lsp_message_places(call->analysis, *message, places) : 0;
        for (const struct span *place = places; place < places + count; place++) {
            if (place->file != call->file || place->line < start.line || place->line > end.line)
                continue;
            for (const struct fix *fix = (*message)->fixes; fix; fix = fix->next)
                *stale |= !add_action(call->lsp, &actions, *message, *place, fix);
            if ((*message)->dialect)
                lsp_append(&actions, dialect_action(call->lsp, *message, *place));
        }
    }
    return actions;
}

/* A client need not have told of a change to a closed file. */
json_t *lsp_code_action(struct lsp_call *call)
{
    bool stale = false;
    json_t *actions = find_actions(call, &stale);
    if (!stale)
        return actions;
    json_decref(actions);
    lsp_forget_all(call->lsp);
    return lsp_find_document(call) ? find_actions(call, &stale) : NULL;
}

static json_t *apply_fix(struct lsp_call *call, json_t *edit)
{
    if (!json_is_object(edit))
        return lsp_fail(call, LSP_INVALID_PARAMS, LSP_FIX_COMMAND " needs an edit as its argument");
    if (!call->lsp->client.apply_edit)
        return lsp_fail(call, LSP_REQUEST_FAILED, "the editor does not take edits from a server");
    lsp_request(call->lsp, "workspace/applyEdit", json_pack("{sO}", "edit", edit));
    return json_null();
}

/* It lasts until the client next sends its settings. */
static json_t *set_dialect(struct lsp_call *call, json_t *name)
{
    struct lsp *lsp = call->lsp;
    const struct setting *setting = setting_find("dialect");
    if (!json_is_string(name) || !settings_set(&lsp->settings, setting, json_string_value(name)))
        return lsp_fail(call, LSP_INVALID_PARAMS, LSP_DIALECT_COMMAND " needs %s as its argument",
                        setting->type->wanted);
    lsp_forget_all(lsp);
    lsp_show_message(lsp, LSP_MESSAGE_INFORMATION,
                     "phobos uses %s's dialect for now. To keep it, put dialect = \"%s\" among "
                     "the editor's settings for phobos.",
                     lsp->settings.dialect->title, lsp->settings.dialect->name);
    return json_null();
}

json_t *lsp_execute_command(struct lsp_call *call)
{
    struct text command = text_of_json(json_object_get(call->params, "command"));
    json_t *argument = json_array_get(json_object_get(call->params, "arguments"), 0);
    if (text_is(command, LSP_FIX_COMMAND))
        return apply_fix(call, argument);
    if (text_is(command, LSP_DIALECT_COMMAND))
        return set_dialect(call, argument);
    return lsp_fail(call, LSP_INVALID_PARAMS,
                    "the commands are " LSP_FIX_COMMAND " and " LSP_DIALECT_COMMAND);
}
