#include "assemble/assembler.h"
#include "assemble/constants.h"
#include "assemble/labels.h"
#include "assemble/link.h"
#include "assemble/memory_maps.h"
#include "assemble/other_dialects.h"
#include "assemble/start_up.h"
#include "assemble/statement.h"
#include "source/eqv.h"
#include "source/indexer.h"
#include "source/limits.h"

static void read_modules(struct assembler *as, const char *const paths[], struct indexer *indexer)
{
    for (size_t i = 0; i < as->module_count && !as->reporter.stopped; i++) {
        struct source_unit *unit = &as->modules[i].unit;
        const struct eqv *before = as->source.last_eqv;
        indexer->module = (uint32_t)i;
        preprocess(&as->source, paths[i], unit);
        constants_collect(as, &as->modules[i]);
        eqv_keep_constants(&as->source, before, (uint32_t)i);
        report_allocated(&as->reporter, VEC_PUSH(&as->program->modules, unit->file));
    }
}

/* MARS runs a program that is nothing at all, but nobody means to. */
static void refuse_nothing(struct assembler *as)
{
    if (as->options->mars_warnings || as->reporter.errors > 0 || as->source.tokens_used > 0 ||
        as->program->modules.count == 0)
        return;
    const struct source_file *file = as->program->modules.items[0];
    report_error(&as->reporter, CODE_EMPTY_FILE, (struct span){file}, "%s",
                 text_trim(file->text).size ? "this file has nothing but comments"
                                            : "this file is empty");
}

/* Nor does anybody mean all the instructions to be skipped. */
static void refuse_skipped_code(struct assembler *as)
{
    if (as->options->mars_warnings || as->reporter.errors > 0 || as->words.count > 0)
        return;
    VEC_EACH(const struct report, report, &as->reporter.reports) {
        if (report->diagnostic->code == CODE_MISSING_TEXT)
            report_promote(&as->reporter, report->diagnostic);
    }
}

/* Room for one instruction a line saves copying them as the lists grow. */
static void make_room(struct assembler *as)
{
    size_t lines =
        as->source.lines.count < MOST_STATEMENTS ? as->source.lines.count : MOST_STATEMENTS;
    report_allocated(&as->reporter, VEC_RESERVE(&as->program->statements, lines) &&
                                        VEC_RESERVE(&as->code_fixups, lines / 2));
}

/* What a name would stand for if its line were assembled, in the assembler's order of trying. */
static const void *look_up(void *context, const struct unresolved_name *unresolved)
{
    const struct assembler *as = context;
    const struct module *module = &as->modules[unresolved->module];
    const struct eqv *eqv = map_get(&module->unit.eqvs, unresolved->name);
    if (eqv)
        return eqv;
    const struct named_value *constant = map_get(&module->constants, unresolved->name);
    if (constant)
        return constant;
    const struct macro *first = map_get(&module->macros.by_name, unresolved->name);
    if (first && unresolved->opens_statement) {
        const struct macro *macro = first;
        while (macro && macro->parameters != unresolved->arguments)
            macro = macro->overload;
        return macro ? macro : first;
    }
    const struct symbol *label = label_find(as, module, unresolved->name);
    if (label)
        return label;
    return first;
}

static struct program *assemble_once(const char *const paths[], size_t count,
                                     const struct assemble_options *options,
                                     const struct file_reader *reader, struct diagnostics *messages)
{
    struct assembler as = {0};
    if (assembler_start(&as, count, options, reader, messages)) {
        struct indexer indexer = {options->names, &as.source};
        if (options->names)
            as.source.indexer = &indexer;
        read_modules(&as, paths, &indexer);
        refuse_nothing(&as);
        make_room(&as);
        start_up_make_room(&as);
        as.reporter.phase = PHASE_STATEMENTS;
        size_t first = options->exception_file ? count - 1 : 0;
        for (size_t i = 0; i < count && !as.reporter.stopped; i++) {
            indexer.module = (uint32_t)((first + i) % count);
            assemble_module(&as, &as.modules[indexer.module]);
        }
        refuse_skipped_code(&as);
        source_drop_lines(&as.source);
        link_program(&as);
        if (options->names)
            indexer_finish(&indexer, look_up, &as);
    }
    return assembler_finish(&as);
}

static struct program *assemble_and_advise(const char *const paths[], size_t count,
                                           const struct assemble_options *options,
                                           const struct file_reader *reader,
                                           struct diagnostics *messages)
{
    struct program *program = assemble_once(paths, count, options, reader, messages);
    if (program && messages->errors > 0) {
        const struct attempt attempt = {assemble_once, paths, count, options, reader, program};
        memory_maps_suggest(&attempt, messages);
        other_dialects_suggest(&attempt, messages);
    }
    return program;
}

struct program *assemble(const char *const paths[], size_t count,
                         const struct assemble_options *options, const struct file_reader *reader,
                         struct diagnostics *messages)
{
    struct module_paths modules;
    struct program *program = NULL;
    if (start_up_list_modules(&modules, paths, count, options, reader))
        program = assemble_and_advise(modules.paths.items, modules.paths.count, options, reader,
                                      messages);
    module_paths_free(&modules);
    return program;
}
