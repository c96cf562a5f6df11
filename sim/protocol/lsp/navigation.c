/* From a name to its definition and its other uses. */
#include "protocol/client_paths.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "protocol/lsp/uses.h"
#include "source/lexer.h"
#include "source/path.h"

enum highlight_kind {
    HIGHLIGHT_READ = 2,
    HIGHLIGHT_WRITE = 3,
};

/* The name in quotes, if the line is an .include; else empty. */
static struct text included_name(struct span place)
{
    struct lexer lexer = {source_line(place.file, place.line), .forgiving = true};
    struct token token;
    while (lexer_next(&lexer, &token)) {
        if (line_opens_with((struct line){&token, 1}, DIRECTIVE_INCLUDE) &&
            lexer_next(&lexer, &token) && token.kind == TOKEN_STRING)
            return text_slice(token_text(&token), 1, token.size - 1);
    }
    return text_of("");
}

/* The assembler forgives backslashes and the wrong letter case, as Windows does. */
static const struct source_file *included_file(const struct lsp_call *call, struct text name)
{
    struct buffer slashed = {0};
    struct buffer path = {0};
    path_from_client(&slashed, name, true);
    path_join(&path, path_folder(text_of(call->file->path)), buffer_text(&slashed));
    const struct source_file *found = lsp_analysis_file(call->analysis, buffer_string(&path));
    VEC_EACH(const struct source_file *const, file, &call->analysis->program->files) {
        if (!found && text_equal_nocase(text_of((*file)->path), buffer_text(&path)))
            found = *file;
    }
    buffer_free(&slashed);
    buffer_free(&path);
    return found;
}

json_t *lsp_definition(struct lsp_call *call)
{
    const struct name_occurrence *first = lsp_name_at_cursor(call);
    if (!first) {
        const struct source_file *file = included_file(call, included_name(call->cursor));
        if (!file)
            return json_null();
        return json_pack("[o]", lsp_location(call->lsp, NULL, (struct span){file}));
    }
    const struct name_occurrence *last = VEC_LAST(&call->analysis->names.occurrences);
    json_t *locations = json_array();
    for (const struct name_occurrence *name = first;
         name <= last && lsp_same_place(name->span, first->span); name++) {
        if (name->definition)
            lsp_append(&locations, lsp_location(call->lsp, NULL, name->definition->span));
    }
    return locations;
}

json_t *lsp_references(struct lsp_call *call)
{
    const struct name_occurrence *name = lsp_name_at_cursor(call);
    if (!name)
        return json_null();
    bool with_definitions = json_is_true(lsp_member(call->params, "context.includeDeclaration"));
    struct lsp_uses uses = {0};
    struct lsp_ruler ruler = {0};
    json_t *locations = lsp_uses_find(&uses, call, name, true) ? json_array() : NULL;
    VEC_EACH(const struct name_occurrence, use, &uses.places) {
        if (with_definitions || !use->defines)
            lsp_append(&locations, lsp_location(call->lsp, &ruler, use->span));
    }
    lsp_uses_free(&uses);
    return locations;
}

json_t *lsp_document_highlight(struct lsp_call *call)
{
    const struct name_occurrence *name = lsp_name_at_cursor(call);
    if (!name)
        return json_null();
    struct lsp_uses uses = {0};
    struct lsp_ruler ruler = {0};
    json_t *highlights = lsp_uses_find(&uses, call, name, false) ? json_array() : NULL;
    VEC_EACH(const struct name_occurrence, use, &uses.places) {
        if (use->span.file == call->file)
            lsp_append(&highlights,
                       json_pack("{so si}", "range", lsp_range(&ruler, use->span), "kind",
                                 use->defines ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
    }
    lsp_uses_free(&uses);
    return highlights;
}
