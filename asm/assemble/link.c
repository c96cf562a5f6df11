#include "assemble/link.h"

#include "assemble/explain.h"
#include "assemble/instruction.h"
#include "assemble/labels.h"
#include "assemble/start_up.h"
#include "source/indexer.h"
#include "support/bytes.h"

#include <inttypes.h>

static bool is_driver(const struct assembler *as, size_t module)
{
    const struct drivers *drivers = &as->options->drivers;
    if (is_exception_file(as, module))
        return true;
    return drivers->include && module < as->program->modules.count &&
           drivers->include(drivers->context, as->program->modules.items[module]->path);
}

/* The label of that name in the modules that are tested, unless they have none or several. */
static const struct symbol *find_tested(const struct assembler *as, struct text name)
{
    const struct symbol *only = NULL;
    for (size_t i = 0; i < as->module_count; i++) {
        const struct symbol *symbol = map_get(&as->modules[i].labels, name);
        if (!symbol || is_driver(as, i))
            continue;
        if (only)
            return NULL;
        only = symbol;
    }
    return only;
}

static void note_undefined(struct assembler *as, struct text name)
{
    if (!as->options->dialect->idle_references)
        return;
    const char *copy = arena_copy(&as->program->arena, name);
    report_allocated(&as->reporter, copy && VEC_PUSH(&as->program->undefined, copy));
}

static const struct symbol *resolve(struct assembler *as, const struct reference *label,
                                    enum phase phase)
{
    const struct symbol *symbol = label_find(as, &as->modules[label->module], label->name);
    if (!symbol && is_driver(as, label->module))
        symbol = find_tested(as, label->name);
    if (as->source.indexer)
        indexer_use(as->source.indexer, label->name, symbol);
    as->reporter.phase = phase;
    as->reporter.position = label->position;
    if (!symbol && !as->reporter.stopped)
        explain_undefined_label(as, label);
    if (!symbol)
        note_undefined(as, label->name);
    return symbol;
}

static void note_undefined_exports(struct assembler *as, const struct module *module)
{
    VEC_EACH(const struct export, export, &module->exports) {
        if (!label_find(as, module, export->name))
            note_undefined(as, export->name);
    }
}

static void link_value(struct assembler *as, const struct data_fixup *fixup)
{
    const struct symbol *symbol = resolve(as, &fixup->label, PHASE_DATA_LABELS);
    if (symbol)
        bytes_put(as->program->segments.items[fixup->segment].bytes.items + fixup->offset,
                  fixup->size, symbol->address + fixup->addend);
}

/* MARS refuses only a jump. */
static void report_reach(struct assembler *as, const struct code_fixup *fixup,
                         const struct symbol *symbol, enum expansion_problem problem)
{
    struct reporter *reporter = &as->reporter;
    const struct reference *label = &fixup->label;
    const char *mnemonic = fixup->form.mnemonic;
    reporter->phase = PHASE_ADDRESSES;
    struct diagnostic *message;
    if (problem == PROBLEM_NOT_COMPACT)
        message = report_warning(
            reporter, CODE_OUT_OF_REACH, label->span,
            "'%.*s' is beyond this memory configuration, so '%s' gets a wrong address",
            QUOTED(label->name), mnemonic);
    else if (problem == PROBLEM_BRANCH_TOO_FAR)
        message = report_warning(reporter, CODE_OUT_OF_REACH, label->span,
                                 "'%s' goes to '%.*s' as in MARS, but on a real processor it "
                                 "could not reach so far",
                                 mnemonic, QUOTED(label->name));
    else
        message = report_error(reporter, CODE_OUT_OF_REACH, label->span, "'%s' cannot reach '%.*s'",
                               mnemonic, QUOTED(label->name));
    REPORT_NOTE(reporter, message, symbol->span, "it is defined here, at 0x%08" PRIx32,
                symbol->address);
    if (problem == PROBLEM_NOT_COMPACT)
        return;
    if (!symbol->code)
        REPORT_HELP(reporter, message,
                    "that is a data segment; if it is meant to be code, put a .text line above it");
    else if (problem == PROBLEM_BRANCH_TOO_FAR)
        REPORT_HELP(reporter, message,
                    "a branch reaches 32768 words each way; branch to a nearby jump instead");
    else
        REPORT_HELP(reporter, message,
                    "a jump stays within its 256 MB region; use 'la' and 'jr' instead");
}

/* The branch to a label is the last word of whatever it is part of. MARS counts its offset in whole
 * words, so a label of data is rounded down. */
static void keep_far_branch(struct assembler *as, const struct expander *encoded, uint32_t target)
{
    uint32_t last = encoded->count - 1;
    struct far_branch branch = {encoded->address + 4 * last, encoded->words[last], target & ~3U};
    report_allocated(&as->reporter, VEC_PUSH(&as->program->far_branches, branch));
}

static void link_instruction(struct assembler *as, struct code_fixup *fixup)
{
    struct statement *statement = &as->program->statements.items[fixup->statement];
    statement->label = resolve(as, &fixup->label, PHASE_CODE_LABELS);
    if (!statement->label) {
        /* Where this is no error, running it must still fail: it becomes a jump to address 0. */
        if (as->options->dialect->idle_references)
            as->words.items[fixup->word] = isa_encode(INSN_JR, (uint32_t[MAX_OPERANDS]){REG_ZERO});
        return;
    }
    fixup->args.items[fixup->operand].value += statement->label->address;
    if (fixup->more) {
        fixup[1].args = fixup->args;
        return;
    }
    struct expander encoded;
    instruction_encode(as, &fixup->form, &fixup->args, statement->address, &encoded);
    memcpy(as->words.items + fixup->word, encoded.words, encoded.count * sizeof *encoded.words);
    if (encoded.problem == PROBLEM_BRANCH_TOO_FAR)
        keep_far_branch(as, &encoded, statement->label->address);
    if (encoded.problem != PROBLEM_NONE)
        report_reach(as, fixup, statement->label, encoded.problem);
}

/* The statement of a run that covers `address`. */
static const struct statement *statement_of(const struct assembler *as, const struct run *run,
                                            uint32_t address)
{
    const struct statement *statement = &as->program->statements.items[run->first_statement];
    while ((address - statement->address) / 4 >= statement->words)
        statement++;
    return statement;
}

static uint64_t end_of(const struct run *run)
{
    return run->address + 4 * (uint64_t)run->words;
}

/* Whether a run lies on word boundaries within memory for code. */
static bool check_placement(struct assembler *as, const struct run *run)
{
    const struct memory_map *map = &as->options->map;
    enum region region = memory_map_region(map, run->address);
    struct span span = statement_of(as, run, run->address)->span;
    if (region != REGION_TEXT && region != REGION_KERNEL_TEXT)
        report_error(&as->reporter, CODE_BAD_PLACEMENT, span,
                     "this code would be at 0x%08" PRIx32 ", which is not in memory for code",
                     run->address);
    else if (run->address % 4 != 0)
        report_error(&as->reporter, CODE_BAD_PLACEMENT, span,
                     "this code would be at 0x%08" PRIx32 ", which is not a multiple of 4",
                     run->address);
    else if (end_of(run) - 1 > map->regions[region].last)
        report_error(&as->reporter, CODE_BAD_PLACEMENT,
                     statement_of(as, run, map->regions[region].last + 1)->span,
                     "memory for code ends at 0x%08" PRIx32 ", and is full before this",
                     map->regions[region].last);
    else
        return true;
    return false;
}

static void report_overlap(struct assembler *as, const struct run *lower, const struct run *upper)
{
    const struct statement *one = statement_of(as, lower, upper->address);
    const struct statement *other = statement_of(as, upper, upper->address);
    struct diagnostic *error =
        report_error(&as->reporter, CODE_BAD_PLACEMENT, (one > other ? one : other)->span,
                     "there is already an instruction at 0x%08" PRIx32, upper->address);
    REPORT_NOTE(&as->reporter, error, (one > other ? other : one)->span, "it is this one");
}

static int compare_runs(const void *a, const void *b)
{
    const struct run *left = a;
    const struct run *right = b;
    if (left->address != right->address)
        return left->address < right->address ? -1 : 1;
    return (left->first_word > right->first_word) - (left->first_word < right->first_word);
}

/* As in MARS, a program with errors has no code, so that no dump shows half-made words. An editor,
 * which asks for the index of names, still wants to show what the sound lines became. */
static void store_code(struct assembler *as)
{
    as->reporter.phase = PHASE_ADDRESSES;
    bool sound = as->reporter.errors == 0 || as->options->names;
    if (as->runs.count > 1)
        qsort(as->runs.items, as->runs.count, sizeof *as->runs.items, compare_runs);
    const struct run *highest = NULL;
    VEC_EACH(const struct run, run, &as->runs) {
        as->reporter.position = run->position;
        if (as->reporter.stopped || !check_placement(as, run))
            continue;
        if (highest && run->address < end_of(highest))
            report_overlap(as, highest, run);
        if (!highest || end_of(run) > end_of(highest))
            highest = run;
        if (sound)
            report_allocated(&as->reporter, program_store(as->program, run->address,
                                                          as->words.items + run->first_word,
                                                          run->words * sizeof *as->words.items));
    }
}

/* MARS gives up at a bad token, before it has stored any data. */
static void drop_segments(struct program *program)
{
    VEC_EACH(struct segment, segment, &program->segments)
        VEC_FREE(&segment->bytes);
    program->segments.count = 0;
}

static void choose_entry(struct assembler *as)
{
    struct program *program = as->program;
    if (!as->options->entry_label) {
        program->entry = entry_choose(program, as->options->entry_rule);
        return;
    }

    struct text name = text_of(as->options->entry_label);
    const struct symbol *symbol = program_find_symbol(program, name);
    if (symbol && symbol->code) {
        program->entry = symbol->address;
    } else if (as->reporter.errors == 0) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_BAD_ENTRY, NOWHERE, "cannot start at '%.*s': %s",
                         QUOTED(name), symbol ? "it labels data" : "there is no such label");
        struct suggestion suggestion = suggest_for(name);
        for (size_t i = 0; !symbol && i < program->symbols.count; i++)
            report_consider(&as->reporter, &suggestion, text_of(program->symbols.items[i]->name));
        report_suggestion(&as->reporter, error, &suggestion);
    }
}

void link_program(struct assembler *as)
{
    for (size_t i = 0; i < as->module_count; i++)
        note_undefined_exports(as, &as->modules[i]);
    VEC_EACH(const struct data_fixup, fixup, &as->data_fixups)
        link_value(as, fixup);
    VEC_EACH(struct code_fixup, fixup, &as->code_fixups)
        link_instruction(as, fixup);
    store_code(as);
    if (as->reporter.bad_tokens && !as->options->names)
        drop_segments(as->program);
    if (!report_allocated(&as->reporter,
                          !as->reporter.out_of_memory && program_finish(as->program)))
        return;
    choose_entry(as);
    start_up_finish(as);
}
