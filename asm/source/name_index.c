#include "source/name_index.h"

void name_index_free(struct name_index *index)
{
    VEC_FREE(&index->definitions);
    VEC_FREE(&index->occurrences);
    VEC_FREE(&index->bindings);
    VEC_FREE(&index->stretches);
    arena_free(&index->arena);
}

const struct name_occurrence *name_index_at(const struct name_index *index,
                                            const struct source_file *file, uint32_t line,
                                            uint32_t offset)
{
    VEC_EACH(const struct name_occurrence, occurrence, &index->occurrences) {
        struct span span = occurrence->span;
        if (span.file == file && span.line == line && offset >= span.offset &&
            offset - span.offset <= span.size)
            return occurrence;
    }
    return NULL;
}

/* The stretch that holds a line when its file is first read, or NULL if the file never is. */
static const struct name_stretch *stretch_at(const struct name_index *index,
                                             const struct source_file *file, uint32_t line)
{
    const struct name_stretch *found = NULL;
    VEC_EACH(const struct name_stretch, stretch, &index->stretches) {
        if (stretch->file != file)
            continue;
        if (found && (stretch->first_line > line || stretch->first_line == 1))
            break;
        found = stretch;
    }
    return found;
}

static const struct name_definition *macro_at(const struct name_index *index,
                                              const struct source_file *file, uint32_t line)
{
    VEC_EACH(struct name_definition *const, each, &index->definitions) {
        const struct name_definition *macro = *each;
        if (macro->kind == NAME_MACRO && macro->span.file == file && line > macro->span.line &&
            line <= macro->last_line)
            return macro;
    }
    return NULL;
}

void name_index_each_visible(const struct name_index *index, const struct source_file *file,
                             uint32_t line,
                             void (*visit)(void *context, const struct name_definition *definition),
                             void *context)
{
    const struct name_stretch *stretch = stretch_at(index, file, line);
    if (!stretch)
        return;
    uint64_t order = (uint64_t)stretch->order + line - stretch->first_line;
    const struct name_definition *macro = macro_at(index, file, line);
    VEC_EACH(const struct name_binding, binding, &index->bindings) {
        const struct name_definition *definition = binding->definition;
        bool visible = binding->module == stretch->module;
        if (definition->macro)
            visible = visible && definition->macro == macro;
        else if (definition->kind != NAME_LABEL)
            visible = visible && (macro || binding->order < order);
        else if (definition->symbol->global)
            visible = binding->module == definition->symbol->module;
        if (visible)
            visit(context, definition);
    }
}

static bool same_meaning(const struct name_occurrence *a, const struct name_occurrence *b)
{
    if (a->span.line != b->span.line || a->defines != b->defines)
        return false;
    if (!a->definition || !b->definition)
        return a->definition == b->definition;
    return a->definition->kind == b->definition->kind &&
           a->definition->group == b->definition->group;
}

bool name_index_same_meaning(const struct name_index *a, const struct name_index *b)
{
    if (a->occurrences.count != b->occurrences.count)
        return false;
    for (size_t i = 0; i < a->occurrences.count; i++) {
        if (!same_meaning(&a->occurrences.items[i], &b->occurrences.items[i]))
            return false;
    }
    return true;
}
