/* Renaming. Before the client gets the edits they are tried: every program that they touch is
 * assembled again, and must be the same program. */
#include "protocol/lsp/describe.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "protocol/lsp/uses.h"

struct renaming {
    struct lsp_call *call;
    struct text name; /* the new one */
    struct lsp_uses uses;
    const struct name_definition *holder; /* which has that name already */
};

static const struct name_occurrence *name_to_change(struct lsp_call *call)
{
    const struct name_occurrence *name = lsp_name_at_cursor(call);
    if (!name)
        lsp_fail(call, LSP_REQUEST_FAILED,
                 "only a label, macro, parameter or .eqv name that is defined can be renamed");
    return name;
}

json_t *lsp_prepare_rename(struct lsp_call *call)
{
    const struct name_occurrence *name = name_to_change(call);
    if (!name)
        return NULL;
    return json_pack("{so so}", "range", lsp_range(NULL, name->span), "placeholder",
                     json_of_text(span_text(name->span)));
}

/* The files as they would be */

static enum read_status read_renamed(void *context, const char *path, size_t most,
                                     struct buffer *out)
{
    const struct renaming *renaming = context;
    const struct file_reader *overlay = &renaming->call->lsp->overlay;
    struct text text = {0};
    size_t copied = 0;
    VEC_EACH(const struct name_occurrence, use, &renaming->uses.places) {
        struct span span = use->span;
        if (strcmp(span.file->path, path) != 0)
            continue;
        if (out->size > most)
            return READ_TOO_LARGE;
        size_t start = span.file->line_starts[span.line - 1] + span.offset;
        text = span.file->text;
        buffer_add_text(out, text_slice(text, copied, start));
        buffer_add_text(out, renaming->name);
        copied = start + span.size;
    }
    if (!text.data)
        return overlay->read(overlay->context, path, most, out);
    buffer_add_text(out, text_from(text, copied));
    return READ_OK;
}

static enum read_status list_renamed(void *context, const char *folder, struct buffer *names)
{
    const struct file_reader *overlay = &((const struct renaming *)context)->call->lsp->overlay;
    return overlay->list(overlay->context, folder, names);
}

/* The checks. Each that returns false has failed the call, unless memory ran out. */

static void look_for_holder(void *context, const struct name_definition *definition)
{
    struct renaming *renaming = context;
    if (text_equal(span_text(definition->span), renaming->name))
        renaming->holder = definition;
}

static bool name_is_free(struct renaming *renaming, const struct name_definition *old)
{
    /* A parameter is visible only from the line after its own. */
    struct lsp_call *call = renaming->call;
    const struct name_index *names = &call->analysis->names;
    uint32_t line = old->span.line + (old->kind == NAME_PARAMETER);
    name_index_each_visible(names, old->span.file, line, look_for_holder, renaming);
    name_index_each_visible(names, call->file, call->cursor.line, look_for_holder, renaming);
    const struct name_definition *holder = renaming->holder;
    if (holder)
        lsp_fail(call, LSP_REQUEST_FAILED, "'%.*s' is taken by the %s at %.*s:%u",
                 QUOTED(renaming->name), lsp_definition_kind(holder),
                 TEXT_ARG(lsp_file_name(holder->span.file->path)), (unsigned)holder->span.line);
    return !holder;
}

static bool is_unchanged(const struct lsp_analysis *before, const struct lsp_analysis *after)
{
    return text_equal(buffer_text(&before->modules), buffer_text(&after->modules)) &&
           after->messages.errors <= before->messages.errors &&
           name_index_same_meaning(&before->names, &after->names) &&
           (before->messages.errors > 0 || program_same_code(before->program, after->program));
}

static void refuse_change(struct renaming *renaming, const struct lsp_analysis *before,
                          const struct lsp_analysis *after)
{
    struct lsp_call *call = renaming->call;
    lsp_fail(call, LSP_REQUEST_FAILED, "the name '%.*s' would change the program in %.*s",
             QUOTED(renaming->name), TEXT_ARG(lsp_file_name(buffer_string(&before->modules))));
    VEC_EACH(struct diagnostic *const, message, &after->messages.list) {
        if (before->messages.errors == 0 && (*message)->severity == SEVERITY_ERROR) {
            buffer_printf(&call->cause, ": %s", (*message)->text);
            return;
        }
    }
}

static bool programs_stay(struct renaming *renaming)
{
    struct lsp *lsp = renaming->call->lsp;
    if (renaming->uses.incomplete) {
        lsp_fail(
            renaming->call, LSP_REQUEST_FAILED,
            "the folder or workspace has too much source for every use of the name to be found");
        return false;
    }
    struct file_reader reader = {renaming, read_renamed, list_renamed};
    struct sibling_cache siblings = {&reader, lsp->settings.dialect};
    bool stay = true;
    for (size_t i = 0; stay && i < renaming->uses.programs.count; i++) {
        const struct lsp_user *user = &renaming->uses.programs.items[i];
        struct project project = {0};
        struct lsp_analysis *after = NULL;
        if (lsp_find_project(lsp, user->path, &siblings, &project))
            after = lsp_analysis_new(&project, &lsp->settings, &reader);
        stay = after && is_unchanged(user->analysis, after);
        if (after && !stay)
            refuse_change(renaming, user->analysis, after);
        lsp_analysis_free(after);
        project_free(&project);
    }
    sibling_cache_clear(&siblings);
    return stay;
}

static bool may_name_entry(const struct lsp *lsp, struct text name)
{
    const char *chosen = settings_assembly(&lsp->settings).entry_label;
    return text_is(name, "main") || (chosen && text_is(name, chosen));
}

/* Where a program starts depends on its code, which errors leave unknown. */
static bool entries_stay(struct renaming *renaming, const struct name_definition *old)
{
    struct lsp_call *call = renaming->call;
    if (old->kind != NAME_LABEL || old->macro ||
        (!may_name_entry(call->lsp, span_text(old->span)) &&
         !may_name_entry(call->lsp, renaming->name)))
        return true;
    VEC_EACH(const struct lsp_user, user, &renaming->uses.programs) {
        if (user->analysis->messages.errors > 0) {
            lsp_fail(call, LSP_REQUEST_FAILED,
                     "this could change where the program in %.*s starts; mend its errors first",
                     TEXT_ARG(lsp_file_name(buffer_string(&user->analysis->modules))));
            return false;
        }
    }
    return true;
}

static bool files_are_editable(struct renaming *renaming)
{
    const char *last = "";
    VEC_EACH(const struct name_occurrence, use, &renaming->uses.places) {
        const struct source_file *file = use->span.file;
        if (strcmp(file->path, last) == 0)
            continue;
        last = file->path;
        enum lsp_editability editability = lsp_editability(renaming->call->lsp, file);
        if (editability == LSP_EDITABLE)
            continue;
        lsp_fail(renaming->call, LSP_REQUEST_FAILED,
                 editability == LSP_STALE ? "%.*s has just changed" : LSP_NOT_UNICODE_FORMAT,
                 TEXT_ARG(lsp_file_name(file->path)));
        return false;
    }
    return true;
}

static json_t *edit_of(const struct renaming *renaming)
{
    size_t count = renaming->uses.places.count;
    struct lsp_edit *edits = arena_alloc(&renaming->call->arena, count * sizeof *edits);
    if (!edits)
        return NULL;
    for (size_t i = 0; i < count; i++)
        edits[i] = (struct lsp_edit){renaming->uses.places.items[i].span, renaming->name};
    return lsp_workspace_edit(renaming->call->lsp, edits, count);
}

json_t *lsp_rename(struct lsp_call *call)
{
    json_t *wanted = json_object_get(call->params, "newName");
    struct renaming renaming = {call, text_of_json(wanted)};
    if (!json_is_string(wanted))
        return lsp_fail(call, LSP_INVALID_PARAMS, "newName must be a string");
    if (!lsp_documents_in_step(call->lsp))
        return lsp_fail(call, LSP_REQUEST_FAILED,
                        "phobos does not have the text of every open document");
    const struct name_occurrence *old = name_to_change(call);
    if (!old)
        return NULL;
    if (text_equal(span_text(old->span), renaming.name))
        return json_null();
    const char *problem =
        language_name_problem(call->lsp->settings.dialect, old->definition->kind, renaming.name);
    if (problem)
        return lsp_fail(call, LSP_REQUEST_FAILED, "'%.*s' cannot be the name: %s",
                        QUOTED(renaming.name), problem);

    json_t *edit = NULL;
    if (name_is_free(&renaming, old->definition) &&
        lsp_uses_find(&renaming.uses, call, old, true) &&
        entries_stay(&renaming, old->definition) && programs_stay(&renaming) &&
        files_are_editable(&renaming))
        edit = edit_of(&renaming);
    lsp_uses_free(&renaming.uses);
    return edit;
}
