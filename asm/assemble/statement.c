#include "assemble/statement.h"

#include "assemble/constants.h"
#include "assemble/data.h"
#include "assemble/directives.h"
#include "assemble/explain.h"
#include "assemble/fixes.h"
#include "assemble/fold.h"
#include "assemble/instruction.h"
#include "assemble/labels.h"
#include "diagnostics/fix.h"
#include "source/eqv.h"
#include "source/lexer.h"
#include "source/limits.h"

/* Defines the labels that open a line, and returns the rest. */
static struct line take_labels(struct assembler *as, struct line line)
{
    for (size_t taken = 0; line_statement(line).count < line.count; taken++) {
        const struct token *name = line.tokens;
        if (name->kind == TOKEN_NAME)
            label_define(as, line);
        else if (in_data(as) && !data_can_start_with(name))
            break;
        else if (name->kind != TOKEN_BAD)
            report_error(&as->reporter, CODE_BAD_LABEL, token_span(line, 0),
                         "'%.*s' is %s, so it cannot be a label", QUOTED(token_text(name)),
                         token_description(name));
        if (taken == 1 && !as->options->dialect->several_labels) {
            struct diagnostic *error =
                report_error(&as->reporter, CODE_BAD_LABEL, token_span(line, 0),
                             "a line can have only one label");
            REPORT_HELP(&as->reporter, error,
                        "put each on a line of its own; they will name the same address");
            fix_offer_line_break(as->reporter.messages, error, token_span(line, 0));
        }
        line = line_after(line, 2);
    }
    return line;
}

/* MARS drops these without a word, so they cannot be errors. */
static void skip_in_data(struct assembler *as, struct line line, bool instruction)
{
    if (!instruction) {
        REPORT_ADVICE(&as->reporter, CODE_BAD_DIRECTIVE, token_span(line, 0),
                      "this line is skipped, as data cannot start with %s",
                      token_description(line.tokens));
    } else if (!as->misplaced) {
        struct diagnostic *warning =
            report_warning(&as->reporter, CODE_MISSING_TEXT, token_span(line, 0),
                           "instructions in a data segment are skipped, and will never run");
        REPORT_HELP(&as->reporter, warning, "put a .text line above the code");
        if (line_has(line, 1, TOKEN_DIRECTIVE)) /* data with a label such as b, and no colon */
            fixes_add_colon(as, warning, token_span(line, 0));
        else
            fixes_add_text(as, warning, line);
        as->misplaced = true;
    }
}

static void assemble_statement(struct assembler *as, struct line line)
{
    const struct token *first = line.tokens;
    bool named = first->kind == TOKEN_NAME;
    struct forms forms;
    if (first->kind == TOKEN_DIRECTIVE) {
        assemble_directive(as, line);
    } else if (as->module->macros.all.count > 0 && macros_call(&as->module->macros, line)) {
        return;
    } else if (named && forms_find(&as->mnemonics, token_text(first), &forms)) {
        if (in_data(as))
            skip_in_data(as, line, true);
        else
            assemble_instruction(as, line, &forms);
    } else if (named && first->data[0] == '.') {
        explain_unknown_directive(as, line);
    } else if (!in_data(as)) {
        explain_unknown_statement(as, line);
    } else if (data_can_start_with(first)) {
        assemble_values(as, line, 0);
    } else {
        skip_in_data(as, line, false);
    }
}

/* Applies the .eqv names that macro calls defined, which preprocessing could not know. Nested calls
 * keep pointers into the result, so it is not stored in a vector. */
static bool replace_late_names(struct assembler *as, struct line *line)
{
    as->late_tokens.count = 0;
    eqv_replace(&as->source, &as->late_eqvs, *line, &as->late_tokens);
    size_t size = as->late_tokens.count * sizeof *line->tokens;
    line->tokens = as->reporter.stopped ? NULL : source_alloc(&as->source, size);
    line->count = as->late_tokens.count;
    return line->tokens && memcpy(line->tokens, as->late_tokens.items, size);
}

static bool join_signs(struct assembler *as, struct line *line)
{
    return report_allocated(&as->reporter,
                            lexer_join_signs(as->options->dialect, line, &as->source.arena));
}

/* Where the constants of a statement start, or its end if it has none to work out. A macro's
 * arguments are worked out in its body. */
static size_t first_to_fold(const struct assembler *as, struct line line)
{
    const struct token *first = line.tokens;
    if (first->kind == TOKEN_DIRECTIVE)
        return directive_first_value(line);
    if (first->kind != TOKEN_NAME)
        return in_data(as) ? 0 : line.count;
    if (is_mnemonic(as, token_text(first)))
        return 1;
    return in_data(as) && constant_find(as, token_text(first)) ? 0 : line.count;
}

static void assemble_with_expressions(struct assembler *as, struct line line)
{
    size_t first = first_to_fold(as, line);
    if (line_defines_constant(line))
        constant_assemble(as, line);
    else if (first < line.count ? fold_line(as, &line, first) : join_signs(as, &line))
        assemble_statement(as, line);
}

static void assemble_line(void *context, struct line line)
{
    struct assembler *as = context;
    bool expressions = as->options->dialect->expressions;
    if ((as->late_eqvs.count > 0 && !replace_late_names(as, &line)) ||
        (!expressions && !join_signs(as, &line)))
        return;
    if (line_has(line, 1, TOKEN_COLON))
        line = take_labels(as, line);
    if (line.count == 0)
        return;

    /* A bad token has had its error. What is left to do is to prevent others. */
    bool sound = !line_contains(line, TOKEN_BAD);
    if (sound && expressions)
        assemble_with_expressions(as, line);
    else if (sound)
        assemble_statement(as, line);
    else if (line_has(line, 0, TOKEN_DIRECTIVE))
        salvage_directive(as, line);
    else
        label_excuse(as, as->module, token_text(line.tokens));
}

void assemble_module(struct assembler *as, struct module *module)
{
    as->module = module;
    as->section = SECTION_TEXT;
    as->value_type = DIRECTIVE_WORD;
    as->packed = as->misplaced = false;
    for (int section = 0; section < SECTION_COUNT; section++)
        as->placed[section].count = 0;
    map_free(&as->late_eqvs);
    if (module->unit.labelled_lines <= MOST_NAMES)
        report_allocated(&as->reporter, map_reserve(&module->labels, module->unit.labelled_lines));
    module->macros = (struct macros){&as->source, &module->unit, assemble_line, as};

    size_t index = module->unit.first_line;
    while (index < module->unit.end_line && !as->reporter.stopped) {
        struct line line = source_line_at(&as->source, index);
        as->reporter.position = index;
        if (line_opens_with(line_statement(line), DIRECTIVE_MACRO)) {
            line.count -= line_statement(line).count;
            take_labels(as, line);
            index = macros_define(&module->macros, index);
        } else {
            assemble_line(as, line);
            index++;
        }
    }
    labels_export(as);
}
