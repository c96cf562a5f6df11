/* A file's names as a tree. A routine holds the labels up to the next, and a macro its own. */
#include "assemble/data.h"
#include "isa/isa.h"
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/describe.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "source/lexer.h"

enum symbol_kind {
    SYMBOL_METHOD = 6,
    SYMBOL_FIELD = 8,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_CONSTANT = 14,
};

struct entry {
    const struct name_definition *definition;
    enum symbol_kind kind;
    bool nested; /* in the last entry that is not */
};

struct outline {
    const struct lsp *lsp;
    VEC(struct entry) entries;
    struct map called; /* the addresses that some instruction calls */
};

static struct text address_key(const struct symbol *symbol)
{
    return (struct text){(const char *)&symbol->address, sizeof symbol->address};
}

static bool find_calls(struct outline *outline, const struct program *program)
{
    VEC_EACH(const struct statement, statement, &program->statements) {
        uint32_t word;
        if (statement->label && program_word_at(program, statement->address, &word) &&
            (isa_insns[isa_decode(word)].flags & LINKS) &&
            !map_put(&outline->called, address_key(statement->label), outline))
            return false;
    }
    return true;
}

/* `outer` is the last entry that is not nested, or NULL. */
static struct entry entry_of(const struct outline *outline,
                             const struct name_definition *definition, const struct entry *outer)
{
    const struct symbol *symbol = definition->symbol;
    bool in_macro = outer && outer->kind == SYMBOL_METHOD &&
                    definition->span.line <= outer->definition->last_line;
    if (definition->kind == NAME_MACRO)
        return (struct entry){definition, SYMBOL_METHOD};
    if (definition->kind == NAME_EQV)
        return (struct entry){definition, SYMBOL_CONSTANT, in_macro};
    if (lsp_labels_data(definition))
        return (struct entry){definition, SYMBOL_VARIABLE, in_macro};
    if (in_macro || !symbol)
        return (struct entry){definition, SYMBOL_FIELD, in_macro};
    if (outer && outer->kind == SYMBOL_FUNCTION && !symbol->global &&
        strcmp(symbol->name, "main") != 0 && !map_get(&outline->called, address_key(symbol)))
        return (struct entry){definition, SYMBOL_FIELD, true};
    return (struct entry){definition, SYMBOL_FUNCTION};
}

static bool find_entries(struct outline *outline, const struct lsp_call *call)
{
    struct entry outer = {0};
    struct span last = NOWHERE;
    VEC_EACH(const struct name_occurrence, name, &call->analysis->names.occurrences) {
        if (!name->defines || name->span.file != call->file || lsp_same_place(name->span, last) ||
            name->definition->kind == NAME_PARAMETER)
            continue;
        last = name->span;
        struct entry entry = entry_of(outline, name->definition, outer.definition ? &outer : NULL);
        if (!entry.nested)
            outer = entry;
        if (!VEC_PUSH(&outline->entries, entry))
            return false;
    }
    return true;
}

/* Whether a line adds to what an entry labels. */
static bool continues(const struct entry *entry, uint32_t line)
{
    struct lexer lexer = {source_line(entry->definition->span.file, line), .forgiving = true};
    struct token token;
    if (!lexer_next(&lexer, &token))
        return false;
    if (token.kind != TOKEN_DIRECTIVE)
        return true;
    return entry->kind == SYMBOL_VARIABLE &&
           (data_is_value_type(token.value) || token.value == DIRECTIVE_SPACE);
}

/* The last line of an entry, which is at most `most`. Directives and comments at the end of a
 * routine belong to what follows it. */
static uint32_t last_line_of(const struct entry *entry, uint32_t most)
{
    struct span span = entry->definition->span;
    uint32_t last = most;
    if (entry->kind == SYMBOL_METHOD)
        last = entry->definition->last_line;
    else if (entry->kind == SYMBOL_CONSTANT)
        last = span.line;
    while (entry->kind != SYMBOL_METHOD && last > span.line && !continues(entry, last))
        last--;
    return last > span.line ? last : span.line;
}

static json_t *range_of(const struct entry *entry, uint32_t last_line)
{
    struct span span = entry->definition->span;
    return lsp_range_over(lsp_line_span(span.file, span.line), lsp_line_span(span.file, last_line));
}

/* `outer` is the entry itself unless it is nested. */
static json_t *symbol_of(const struct outline *outline, const struct entry *entry,
                         const struct entry *outer, uint32_t last_line)
{
    struct span span = entry->definition->span;
    json_t *symbol =
        json_pack("{so si}", "name", json_of_text(span_text(span)), "kind", (int)entry->kind);
    if (outline->lsp->client.hierarchical_symbols) {
        lsp_set(&symbol, "range", range_of(entry, last_line));
        lsp_set(&symbol, "selectionRange", lsp_range(NULL, span));
        return symbol;
    }
    lsp_set(&symbol, "location",
            json_pack("{so so}", "uri", lsp_uri(outline->lsp, span.file->path), "range",
                      range_of(entry, last_line)));
    if (entry != outer)
        lsp_set(&symbol, "containerName", json_of_text(span_text(outer->definition->span)));
    return symbol;
}

/* The line before `next`, which may be the end of the entries. */
static uint32_t line_before(const struct outline *outline, const struct entry *next)
{
    if (next == outline->entries.items + outline->entries.count)
        return next[-1].definition->span.file->line_count;
    return next->definition->span.line - 1;
}

/* Appends `outer` with the entries nested in it, which end at `end`. */
static void add_family(const struct outline *outline, json_t **symbols, const struct entry *outer,
                       const struct entry *end)
{
    uint32_t last_line = last_line_of(outer, line_before(outline, end));
    if (last_line < end[-1].definition->span.line)
        last_line = end[-1].definition->span.line;
    json_t *symbol = symbol_of(outline, outer, outer, last_line);
    json_t *children = json_array();
    for (const struct entry *child = outer + 1; child < end; child++) {
        uint32_t most = child + 1 < end ? line_before(outline, child + 1) : last_line;
        lsp_append(&children, symbol_of(outline, child, outer, last_line_of(child, most)));
    }
    if (outline->lsp->client.hierarchical_symbols) {
        lsp_set(&symbol, "children", children);
        lsp_append(symbols, symbol);
        return;
    }
    lsp_append(symbols, symbol);
    for (size_t i = 0; outer + 1 + i < end; i++)
        lsp_append(symbols, json_incref(json_array_get(children, i)));
    json_decref(children);
}

json_t *lsp_document_symbol(struct lsp_call *call)
{
    struct outline outline = {call->lsp};
    json_t *symbols = NULL;
    if (find_calls(&outline, call->analysis->program) && find_entries(&outline, call))
        symbols = json_array();
    const struct entry *entries = outline.entries.items;
    for (size_t first = 0, end; symbols && first < outline.entries.count; first = end) {
        end = first + 1;
        while (end < outline.entries.count && entries[end].nested)
            end++;
        add_family(&outline, &symbols, entries + first, entries + end);
    }
    VEC_FREE(&outline.entries);
    map_free(&outline.called);
    return symbols;
}
