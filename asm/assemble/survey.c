#include "assemble/survey.h"

#include "assemble/assembler.h"
#include "assemble/labels.h"
#include "assemble/statement.h"

static bool lists_main(struct line line)
{
    for (size_t i = 1; i < line.count; i++) {
        if (text_is(token_text(&line.tokens[i]), "main"))
            return true;
    }
    return false;
}

void survey_signs(const struct source *source, const struct source_unit *unit,
                  bool signs[SIGN_COUNT])
{
    bool in_macro = false;
    bool in_text = true;
    bool opened = false;
    bool defines_main = false;
    bool exports_main = false;
    for (size_t i = unit->first_line; i < unit->end_line; i++) {
        struct line line = source_line_at(source, i);
        struct line statement = line_statement(line);
        in_macro = (in_macro || line_opens_with(statement, DIRECTIVE_MACRO)) &&
                   !line_opens_with(statement, DIRECTIVE_END_MACRO);
        if (in_macro)
            continue;
        if (line_has_label(line)) {
            defines_main |= text_is(token_text(line.tokens), "main");
            opened |= in_text && !line_has(statement, 0, TOKEN_DIRECTIVE);
        }
        exports_main |= line_opens_with(statement, DIRECTIVE_GLOBL) && lists_main(statement);
        in_text = (in_text || line_opens_with(statement, DIRECTIVE_TEXT)) &&
                  !line_opens_with(statement, DIRECTIVE_DATA) &&
                  !line_opens_with(statement, DIRECTIVE_KDATA) &&
                  !line_opens_with(statement, DIRECTIVE_KTEXT);
        if (in_text && !opened && line_has(statement, 0, TOKEN_NAME) &&
            statement.tokens[0].data[0] != '.')
            opened = signs[SIGN_OPENS_WITH_CODE] = true;
    }
    signs[SIGN_GLOBAL_MAIN] = defines_main && exports_main;
    signs[SIGN_LOCAL_MAIN] = defines_main && !exports_main;
}

static void keep(struct survey *survey, struct assembler *as, survey_names *names, struct text name)
{
    const char *copy = arena_copy(&survey->arena, name);
    report_allocated(&as->reporter, copy && VEC_PUSH(names, copy));
}

static void keep_need(struct survey *survey, struct assembler *as, struct map *seen,
                      struct text name)
{
    if (label_find(as, as->modules, name) || map_get(seen, name))
        return;
    report_allocated(&as->reporter, map_put(seen, name, survey));
    keep(survey, as, &survey->needs, name);
}

static void keep_names(struct survey *survey, struct assembler *as)
{
    VEC_EACH(struct symbol *const, symbol, &as->program->symbols) {
        struct text name = text_of((*symbol)->name);
        if (!(*symbol)->global && !as->options->dialect->shares_names)
            continue;
        if (map_get(&as->modules->labels, name) == *symbol)
            keep(survey, as, &survey->exports, name);
        else
            keep(survey, as, &survey->externs, name);
    }

    struct map seen = {0};
    VEC_EACH(const struct code_fixup, fixup, &as->code_fixups)
        keep_need(survey, as, &seen, fixup->label.name);
    VEC_EACH(const struct data_fixup, fixup, &as->data_fixups)
        keep_need(survey, as, &seen, fixup->label.name);
    map_free(&seen);

    VEC_EACH(const struct source_file *const, file, &as->program->files) {
        if (*file != as->modules->unit.file)
            keep(survey, as, &survey->includes, text_of((*file)->path));
    }
}

static void find_code(struct survey *survey, struct assembler *as)
{
    const struct memory_map *map = &as->options->map;
    bool has_handler = false;
    VEC_EACH(const struct run, run, &as->runs) {
        survey->has_code |= memory_map_region(map, run->address) != REGION_KERNEL_TEXT;
        has_handler |= (map->handler - run->address) / 4 < run->words;
    }
    if (has_handler)
        keep(survey, as, &survey->exports, text_of(SURVEY_HANDLER));
}

bool survey_module(struct survey *survey, const char *path, const struct dialect *dialect,
                   const struct file_reader *reader)
{
    struct assemble_options options = assemble_options_native();
    options.dialect = dialect;
    struct diagnostics unheard = {0};
    struct assembler as = {0};
    if (assembler_start(&as, 1, &options, reader, &unheard)) {
        as.reporter.muted = true;
        preprocess(&as.source, path, &as.modules->unit);
        survey_signs(&as.source, &as.modules->unit, survey->signs);
        if (!as.reporter.stopped)
            assemble_module(&as, as.modules);
        keep_names(survey, &as);
        find_code(survey, &as);
        survey->work = as.source.bytes_used + as.source.tokens_used + as.data_bytes_used;
    }
    struct program *program = assembler_finish(&as);
    bool enough_memory = program != NULL;
    program_free(program);
    diagnostics_free(&unheard);
    return enough_memory;
}

void survey_free(struct survey *survey)
{
    VEC_FREE(&survey->exports);
    VEC_FREE(&survey->externs);
    VEC_FREE(&survey->needs);
    VEC_FREE(&survey->includes);
    arena_free(&survey->arena);
    *survey = (struct survey){0};
}
