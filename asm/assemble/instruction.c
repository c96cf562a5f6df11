#include "assemble/instruction.h"

#include "assemble/data.h"
#include "assemble/explain.h"
#include "assemble/labels.h"

#include <inttypes.h>

void instruction_encode(const struct assembler *as, const struct form *form,
                        const struct args *args, uint32_t address, struct expander *out)
{
    out->args = args;
    out->address = address;
    out->dialect = as->options->dialect;
    out->delay_slots = as->options->delay_slots;
    out->compact = as->options->map.compact;
    expand(out, form);
}

/* Warns about operands that MARS makes something else of without a word. */
static void check_operands(struct assembler *as, struct line line, const struct form *form,
                           const struct args *args)
{
    for (size_t i = 0; i < args->count; i++) {
        const struct arg *arg = &args->items[i];
        if (arg->kind == ARG_NUMBER || arg->kind == ARG_LABEL_PLUS)
            check_integer(as, line, arg->token + (arg->kind == ARG_NUMBER ? 0U : 2U));
        if (arg->kind == ARG_GENERAL && line.tokens[arg->token].size == 1)
            REPORT_ADVICE(&as->reporter, CODE_UNKNOWN_REGISTER, token_span(line, arg->token),
                          "a '$' with no name after it is taken for $zero");
        if (form->slots[i] == SLOT_FLAG && arg->value > 7)
            report_warning(&as->reporter, CODE_OUT_OF_RANGE, token_span(line, arg->token),
                           "the condition flags are 0 to 7, so this one becomes %" PRIu32,
                           arg->value % 8);
    }
}

bool instruction_is_switched_off(const struct assembler *as, const struct form *form)
{
    if (!form->rule || !as->options->basic_only)
        return false;
    if (!as->options->dialect->pseudo_by_name)
        return true;
    struct forms namesakes;
    forms_find(&as->mnemonics, text_of(form->mnemonic), &namesakes);
    return !forms_name_real_instruction(&namesakes);
}

static void refuse_pseudo(struct assembler *as, struct line line, const struct forms *forms)
{
    const struct form *first = forms->items;
    struct diagnostic *error =
        report_error(&as->reporter, CODE_PSEUDO_INSTRUCTION, token_span(line, 0),
                     "%s'%s' is a pseudo-instruction, and those are switched off",
                     first->rule ? "" : "this form of ", first->mnemonic);
    if (!first->rule)
        explain_forms(as, error, forms);
}

static void refuse_pair(struct assembler *as, struct line line, const struct args *args)
{
    size_t index = args->items[args->items[0].value == 31 ? 0 : 1].token;
    report_error(&as->reporter, CODE_BAD_OPERANDS, token_span(line, index),
                 "'%.*s' uses a pair of registers, but there is none after %.*s",
                 QUOTED(token_text(line.tokens)), QUOTED(token_text(&line.tokens[index])));
}

/* Appends words to the last run, or to a new one if they do not follow on from it. */
static bool place(struct assembler *as, const struct expander *encoded)
{
    if (as->runs.count == 0 ||
        VEC_LAST(&as->runs)->address + 4 * VEC_LAST(&as->runs)->words != encoded->address) {
        struct run fresh = {encoded->address, (uint32_t)as->words.count, 0,
                            (uint32_t)as->program->statements.count, as->reporter.position};
        if (!VEC_PUSH(&as->runs, fresh))
            return false;
    }
    if (!VEC_RESERVE(&as->words, encoded->count))
        return false;
    for (uint32_t i = 0; i < encoded->count; i++)
        as->words.items[as->words.count++] = encoded->words[i];
    VEC_LAST(&as->runs)->words += encoded->count;
    as->counters[as->section] += 4 * encoded->count;
    return true;
}

/* Puts the bits of li.s's or li.d's number in its operand, with a double's high half in the next.
 */
static bool read_real_operand(struct assembler *as, struct line line, const struct form *form,
                              struct args *args)
{
    bool single = form->rule == expand_load_single;
    uint64_t bits;
    if (!data_read_real(as, line, args->items[1].token, single, &bits))
        return false;
    args->items[1].value = (uint32_t)bits;
    args->items[2].value = (uint32_t)(bits >> 32);
    return true;
}

/* SPIM loads a label in one word if it has met it, at an address such as the start of the data. */
static void note_round_label(struct assembler *as, struct line line, struct arg *arg)
{
    if (arg->kind != ARG_LABEL)
        return;
    const struct symbol *label = map_get(&as->module->labels, token_text(&line.tokens[arg->token]));
    arg->round = label && label->address << 16 == 0 && !label_may_move(as, label);
}

/* Notes the labels of the next statement, which starts at `word`. There is room for them. */
static void add_fixups(struct assembler *as, struct line line, const struct form *form,
                       const struct args *args, uint32_t word)
{
    struct code_fixup *last = NULL;
    for (uint32_t i = 0; i < args->count; i++) {
        if (!arg_has_label(&args->items[i]))
            continue;
        if (last)
            last->more = true;
        last = &as->code_fixups.items[as->code_fixups.count++];
        *last =
            (struct code_fixup){reference_to(as, line, args->items[i].token), *form, *args,
                                (uint32_t)as->program->statements.count,      word,  (uint8_t)i};
    }
}

void assemble_instruction(struct assembler *as, struct line line, const struct forms *forms)
{
    struct args args = args_read(line);
    const struct form *form = forms_match(forms, &args);
    if (!form) {
        explain_operands(as, line, forms, &args);
        return;
    }
    if (instruction_is_switched_off(as, form)) {
        refuse_pseudo(as, line, forms);
        return;
    }
    if (form->slots[1] != SLOT_REAL)
        check_operands(as, line, form, &args);
    else if (!read_real_operand(as, line, form, &args))
        return;
    for (size_t i = 0; as->options->dialect->loads_by_halves && i < args.count; i++)
        note_round_label(as, line, &args.items[i]);
    if (as->options->dialect->data_in_text)
        labels_align(as, 4);

    struct expander encoded;
    instruction_encode(as, form, &args, as->counters[as->section], &encoded);
    if (encoded.problem == PROBLEM_NO_NEXT_REGISTER) {
        refuse_pair(as, line, &args);
        return;
    }

    struct program *program = as->program;
    struct statement statement = {encoded.address, encoded.count,
                                  line_span(line, 0, line.count - 1), form->mnemonic,
                                  .pseudo = form->rule != NULL};
    uint32_t word = (uint32_t)as->words.count;
    if (!count_statement(as, statement.span) ||
        !report_allocated(&as->reporter, VEC_RESERVE(&program->statements, 1) &&
                                             VEC_RESERVE(&as->code_fixups, MOST_ARGS) &&
                                             place(as, &encoded)))
        return;
    add_fixups(as, line, form, &args, word);
    program->statements.items[program->statements.count++] = statement;
}
