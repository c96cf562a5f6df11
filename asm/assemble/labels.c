#include "assemble/labels.h"

#include "assemble/constants.h"
#include "assemble/explain.h"
#include "source/indexer.h"

static struct symbol *add_symbol(struct assembler *as, struct map *table, struct line line,
                                 size_t index)
{
    struct program *program = as->program;
    struct text name = token_text(&line.tokens[index]);
    if (!source_count_name(&as->source, token_span(line, index)))
        return NULL;
    struct symbol *symbol = arena_alloc(&program->arena, sizeof *symbol);
    const char *copy = arena_copy(&program->arena, name);
    if (!report_allocated(&as->reporter, symbol && copy))
        return NULL;
    *symbol = (struct symbol){copy, .module = module_index(as), .span = token_span(line, index)};
    struct indexer *indexer = as->source.indexer;
    struct name_definition *indexed =
        indexer ? indexer_define(indexer, name, NAME_LABEL, symbol) : NULL;
    if (indexed)
        indexed->symbol = symbol;
    bool added = VEC_PUSH(&program->symbols, symbol) && map_put(table, name, symbol);
    return report_allocated(&as->reporter, added) ? symbol : NULL;
}

struct symbol *label_define(struct assembler *as, struct line line)
{
    struct text name = token_text(line.tokens);
    const struct symbol *earlier = map_get(&as->module->labels, name);
    if (earlier) {
        struct span span = token_span(line, 0);
        struct diagnostic *error = report_error(&as->reporter, CODE_DUPLICATE_LABEL, span,
                                                "label '%.*s' is already defined", QUOTED(name));
        if (earlier->span.file == span.file && earlier->span.line == span.line && !span.expansion)
            REPORT_HELP(&as->reporter, error, "this file is included more than once");
        else
            REPORT_NOTE(&as->reporter, error, span_outermost(earlier->span), "the first is here");
        return NULL;
    }
    const struct named_value *constant = constant_find(as, name);
    if (constant) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_DUPLICATE_LABEL, token_span(line, 0),
                         "'%.*s' is a constant, so it cannot be a label too", QUOTED(name));
        REPORT_NOTE(&as->reporter, error, token_span(constant->line, 0), "it is defined here");
        return NULL;
    }

    struct symbol *symbol = add_symbol(as, &as->module->labels, line, 0);
    if (symbol) {
        symbol->address = as->counters[as->section];
        symbol->code = !in_data(as);
        report_allocated(&as->reporter, VEC_PUSH(&as->placed[as->section], symbol));
        if (as->options->dialect->shares_names && !map_get(&as->shared_labels, name))
            report_allocated(&as->reporter, map_put(&as->shared_labels, name, symbol));
    }
    return symbol;
}

bool label_may_move(const struct assembler *as, const struct symbol *label)
{
    for (int section = 0; section < SECTION_COUNT; section++) {
        if (as->counters[section] == label->address)
            return true;
    }
    return false;
}

void label_define_extern(struct assembler *as, struct line line, size_t index, uint32_t size)
{
    struct text name = token_text(&line.tokens[index]);
    const struct symbol *earlier = map_get(&as->globals, name);
    if (earlier) {
        if (as->source.indexer)
            indexer_use(as->source.indexer, name, earlier);
        return;
    }
    struct symbol *symbol = add_symbol(as, &as->globals, line, index);
    if (symbol) {
        symbol->address = as->extern_counter;
        symbol->size = size;
        symbol->global = true;
        as->extern_counter += size;
    }
}

void labels_align(struct assembler *as, uint32_t boundary)
{
    uint32_t from = as->counters[as->section];
    uint32_t to = from + (boundary - from % boundary) % boundary;
    struct symbol **placed = as->placed[as->section].items;
    for (size_t i = as->placed[as->section].count;
         to != from && i > 0 && placed[i - 1]->address == from; i--)
        placed[i - 1]->address = to;
    as->counters[as->section] = to;
}

static void export_label(struct assembler *as, const struct export *export)
{
    struct symbol *symbol = map_get(&as->module->labels, export->name);
    const struct symbol *earlier = map_get(&as->globals, export->name);
    if (as->source.indexer)
        indexer_use(as->source.indexer, export->name, symbol);
    if (!symbol) {
        if (!as->options->dialect->idle_exports)
            explain_missing_export(as, export);
    } else if (earlier && earlier != symbol) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_DUPLICATE_LABEL, export->span,
                         "there is already a global label '%.*s'", QUOTED(export->name));
        REPORT_NOTE(&as->reporter, error, earlier->span, "the first is here");
    } else {
        symbol->global = true;
        report_allocated(&as->reporter, map_put(&as->globals, export->name, symbol));
    }
}

void labels_export(struct assembler *as)
{
    VEC_EACH(const struct export, export, &as->module->exports) {
        as->reporter.position = export->position;
        if (!as->reporter.stopped)
            export_label(as, export);
    }
}

struct symbol *label_find(const struct assembler *as, const struct module *module, struct text name)
{
    struct symbol *label = map_get(&module->labels, name);
    if (!label)
        label = map_get(&as->globals, name);
    return label ? label : map_get(&as->shared_labels, name);
}

void label_excuse(struct assembler *as, struct module *module, struct text name)
{
    if (!map_get(&module->excused, name) && source_count_name(&as->source, NOWHERE))
        report_allocated(&as->reporter, map_put(&module->excused, name, module));
}
