#include "assemble/constants.h"
#include "assemble/explain.h"
#include "assemble/instruction.h"
#include "assemble/labels.h"
#include "assemble/operand_fixes.h"
#include "diagnostics/fix.h"
#include "source/bad_token.h"
#include "source/compiler_output.h"
#include "source/eqv.h"
#include "source/number.h"

#include <inttypes.h>

void explain_origin(struct assembler *as, struct diagnostic *to, struct line line, size_t index)
{
    struct span span = token_span(line, index);
    if (!line_is_written(line, index)) {
        eqv_explain(&as->source, &as->module->unit.eqvs, to, span);
        eqv_explain(&as->source, &as->late_eqvs, to, span);
        const struct named_value *constant = constant_find(as, span_text(span));
        if (constant)
            REPORT_NOTE(&as->reporter, to, token_span(constant->line, 0), "'%.*s' is defined here",
                        QUOTED(span_text(span)));
    }
}

void explain_forms(struct assembler *as, struct diagnostic *to, const struct forms *forms)
{
    REPORT_NOTE(&as->reporter, to, NOWHERE, "'%s' is written", forms->items[0].mnemonic);
    for (const struct form *form = forms->items; form < forms->items + forms->count; form++) {
        char syntax[40];
        form_describe(form, syntax, sizeof syntax);
        if (!instruction_is_switched_off(as, form))
            REPORT_ITEM(&as->reporter, to, NOWHERE, "%-26s %s", syntax, form_description(form));
    }
}

static bool is_signed_number(const struct token *token)
{
    return token->kind == TOKEN_INTEGER && (token->data[0] == '+' || token->data[0] == '-');
}

/* Whether the token at `index`, not the first, does arithmetic other than label+4. */
static bool is_operator(struct line line, size_t index)
{
    const struct token *token = &line.tokens[index];
    enum token_kind before = token[-1].kind;
    if (token->kind == TOKEN_PLUS)
        return before != TOKEN_NAME || !line_has(line, index + 1, TOKEN_INTEGER) ||
               line_has(line, 0, TOKEN_DIRECTIVE);
    bool offset = before == TOKEN_REGISTER && index > 1 &&
                  (token->data[0] == '+' || token[-2].kind == TOKEN_OPEN);
    return token->kind == TOKEN_MINUS ||
           (is_signed_number(token) && token->glued && (before == TOKEN_INTEGER || offset));
}

bool explain_arithmetic(struct assembler *as, struct line line)
{
    size_t index = 1;
    while (index < line.count && !is_operator(line, index))
        index++;
    if (index >= line.count || as->options->dialect->expressions)
        return false;

    /* A sign before a name that should have been a number is no arithmetic. */
    bool infix = index > 1 && (line_has(line, index - 1, TOKEN_NAME) ||
                               line_has(line, index - 1, TOKEN_INTEGER));
    if (line_has(line, index + 1, TOKEN_NAME) && explain_constant_name(as, line, index + 1))
        return true;

    struct reporter *reporter = &as->reporter;
    struct span span = token_span(line, index);
    bool before_number = line_has(line, index + 1, TOKEN_INTEGER);
    if (infix && line_has(line, index - 1, TOKEN_NAME) && line_has(line, index, TOKEN_MINUS) &&
        before_number && line_has(line, 0, TOKEN_NAME)) {
        struct diagnostic *error =
            report_error(reporter, CODE_ARITHMETIC, span, "an offset can only be added to a label");
        REPORT_HELP(reporter, error, "write '%.*s+-%.*s'",
                    QUOTED(token_text(&line.tokens[index - 1])),
                    QUOTED(token_text(&line.tokens[index + 1])));
        operand_fix_offset(as, error, line, index);
    } else if (!infix && before_number && !line.tokens[index + 1].glued) {
        struct diagnostic *error =
            report_error(reporter, CODE_BAD_NUMBER, span, "a sign must touch its number");
        operand_fix_sign(as, error, line, index);
    } else {
        struct diagnostic *error = report_arithmetic(reporter, span);
        if (line_has(line, index - 1, TOKEN_REGISTER) || line_has(line, index + 1, TOKEN_REGISTER))
            REPORT_HELP(reporter, error, "an address is written 4($t0), label($t0) or label+4");
    }
    return true;
}

void explain_split_sum(struct assembler *as, struct line line)
{
    for (size_t i = 1; i < line.count; i++) {
        const struct token *token = &line.tokens[i];
        if (!token->glued || token[-1].kind != TOKEN_INTEGER || !is_signed_number(token))
            continue;
        if (as->options->dialect->expressions) {
            struct diagnostic *warning =
                REPORT_ADVICE(&as->reporter, CODE_ARITHMETIC, line_span(line, i - 1, i),
                              "%s takes this sign for part of the number, and stores two values",
                              as->options->dialect->title);
            REPORT_HELP(&as->reporter, warning, "to subtract, put a space on each side of it");
            return;
        }
        struct diagnostic *warning =
            REPORT_ADVICE(&as->reporter, CODE_ARITHMETIC, line_span(line, i - 1, i),
                          "the assembler does no arithmetic, so this stores two values");
        REPORT_HELP(&as->reporter, warning,
                    "write the result as a number, or put a comma between them");
        operand_fix_sum(as, warning, line, i);
        return;
    }
}

static void explain_relocation(struct assembler *as, struct line line, size_t index)
{
    struct diagnostic *error =
        report_error(&as->reporter, CODE_ARITHMETIC, token_span(line, index),
                     "%.*s belongs to other assemblers, which compilers write for",
                     QUOTED(token_text(&line.tokens[index])));
    REPORT_HELP(&as->reporter, error,
                "'la' loads a whole address, and loads and stores take a label as it is");
    if (!as->reporter.mars_warnings)
        compiler_output_advise(&as->reporter, error);
}

static bool explain_parameter(struct assembler *as, struct line line, size_t index)
{
    if (!line_has(line, index, TOKEN_PARAMETER))
        return false;
    struct text name = token_text(&line.tokens[index]);
    if (compiler_output_is_relocation(name)) {
        explain_relocation(as, line, index);
    } else if (reg_parse_any((struct text){name.data + 1, name.size - 1}) < REG_HI) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_UNKNOWN_REGISTER, token_span(line, index),
                         "a register starts with '$', not '%%'");
        REPORT_HELP(&as->reporter, error, "write '$%.*s'", (int)name.size - 1, name.data + 1);
        if (error)
            fix_offer_change(as->reporter.messages, error, source_written_span(&as->source, name),
                             "%s", reg_name(reg_parse_any(text_from(name, 1))));
    } else if (!as->module->unit.incomplete) {
        report_error(&as->reporter, CODE_BAD_MACRO, token_span(line, index),
                     "'%.*s' is a macro parameter, but this line is in no macro", QUOTED(name));
    }
    return true;
}

/* An integer that only its size made a real number. */
static bool explain_huge_integer(struct assembler *as, struct line line, size_t index)
{
    struct text text = token_text(&line.tokens[index]);
    uint32_t value;
    if (!line_has(line, index, TOKEN_REAL) || number_integer(text, &value) != INTEGER_TOO_LARGE)
        return false;
    report_error(&as->reporter, CODE_OUT_OF_RANGE, token_span(line, index),
                 "%.*s does not fit in 32 bits", QUOTED(text));
    return true;
}

static bool explain_parted_register(struct assembler *as, struct line line, size_t index)
{
    if (index + 1 == line.count || !text_is(token_text(&line.tokens[index]), "$"))
        return false;
    struct span span = line_span(line, index, index + 1);
    struct diagnostic *error = report_error(&as->reporter, CODE_UNKNOWN_REGISTER, span,
                                            "a register's name must follow its '$' with no space");
    enum reg reg = reg_parse_any(token_text(&line.tokens[index + 1]));
    if (reg < REG_HI && line_is_written(line, index) && line_is_written(line, index + 1))
        fix_offer_change(as->reporter.messages, error, span, "%s", reg_name(reg));
    return true;
}

/* Finds a base register that is misspelt or a bracket that is wrong. */
static bool explain_brackets(struct assembler *as, struct line line)
{
    size_t open = 1;
    while (open < line.count && line.tokens[open].kind != TOKEN_OPEN)
        open++;
    if (open == line.count ||
        (line_has(line, open + 1, TOKEN_REGISTER) && line_has(line, open + 2, TOKEN_CLOSE)))
        return false;
    if (explain_constant_name(as, line, open + 1))
        return true;

    bool unclosed = line_has(line, open + 1, TOKEN_REGISTER) && open + 2 == line.count;
    struct diagnostic *error =
        report_error(&as->reporter, CODE_BAD_OPERANDS, line_span(line, open, line.count - 1), "%s",
                     unclosed ? "this bracket is never closed"
                              : "brackets hold one general register, the base of an address");
    REPORT_HELP(&as->reporter, error, "an address is written 4($t0), label($t0) or label+4");
    if (unclosed && line_is_written(line, open))
        fix_offer_insertion(as->reporter.messages, error, span_end(token_span(line, open + 1)),
                            ")");
    return true;
}

/* Instructions */

static bool is_out_of_range(enum slot slot, const struct arg *arg)
{
    return arg->kind == ARG_NUMBER && !arg->based && !slot_takes(slot, arg) &&
           slot_takes(slot, &(struct arg){.kind = ARG_NUMBER});
}

/* The first of the forms with as many operands that comes closest to taking them. */
static const struct form *closest_form(const struct forms *forms, const struct args *args)
{
    const struct form *closest = NULL;
    size_t best = 0;
    for (const struct form *form = forms->items; form < forms->items + forms->count; form++) {
        if (form_slot_count(form) != args->count)
            continue;
        size_t score = 1;
        for (size_t i = 0; i < args->count; i++)
            score += slot_takes(form->slots[i], &args->items[i])        ? 2
                     : is_out_of_range(form->slots[i], &args->items[i]) ? 1
                                                                        : 0;
        if (score > best) {
            closest = form;
            best = score;
        }
    }
    return closest;
}

/* Mnemonics that are mistaken for each other: the second is offered if it takes the operands. */
static const char *const confusions[][2] = {
    {"li", "la"},     {"li", "move"},    {"move", "li"},    {"move", "la"},    {"la", "move"},
    {"j", "jr"},      {"jr", "j"},       {"jal", "jalr"},   {"jalr", "jal"},   {"b", "jr"},
    {"addi", "add"},  {"addiu", "addu"}, {"subi", "sub"},   {"andi", "and"},   {"ori", "or"},
    {"xori", "xor"},  {"and", "andi"},   {"or", "ori"},     {"xor", "xori"},   {"slt", "slti"},
    {"slti", "slt"},  {"sltu", "sltiu"}, {"sltiu", "sltu"}, {"sll", "sllv"},   {"srl", "srlv"},
    {"sra", "srav"},  {"sllv", "sll"},   {"srlv", "srl"},   {"srav", "sra"},   {"mult", "mul"},
    {"mul", "mult"},  {"multu", "mulu"}, {"beq", "beqz"},   {"bne", "bnez"},   {"beqz", "beq"},
    {"bnez", "bne"},  {"blt", "bltz"},   {"ble", "blez"},   {"bgt", "bgtz"},   {"bge", "bgez"},
    {"bltz", "blt"},  {"blez", "ble"},   {"bgtz", "bgt"},   {"bgez", "bge"},   {"lw", "l.s"},
    {"sw", "s.s"},    {"ld", "l.d"},     {"sd", "s.d"},     {"move", "mov.s"}, {"move", "mfc1"},
    {"add", "add.s"}, {"sub", "sub.s"},  {"mul", "mul.s"},  {"div", "div.s"},  {"mov.s", "mfc1"},
};

static bool suggest_other_mnemonic(struct assembler *as, struct diagnostic *error, struct line line,
                                   const char *mnemonic, const struct args *args)
{
    for (size_t i = 0; i < COUNT_OF(confusions); i++) {
        struct forms others;
        if (strcmp(confusions[i][0], mnemonic) != 0 ||
            !forms_find(&as->mnemonics, text_of(confusions[i][1]), &others))
            continue;
        const struct form *form = forms_match(&others, args);
        if (form) {
            REPORT_HELP(&as->reporter, error, "did you mean '%s'? (%s)", form->mnemonic,
                        form_description(form));
            operand_fix_mnemonic(as, error, line, form);
            return true;
        }
    }
    return false;
}

/* Offers "add $t0, $t0, $t1" for "add $t0, $t1", as other processors have it. */
static bool suggest_repeated_destination(struct assembler *as, struct diagnostic *error,
                                         struct line line, const struct args *args)
{
    if (args->count != 2 || args->items[0].kind == ARG_NUMBER)
        return false;
    struct args repeated = {{args->items[0], args->items[0], args->items[1]}, 3};
    struct forms forms;
    forms_find(&as->mnemonics, token_text(line.tokens), &forms);
    const struct form *form = forms_match(&forms, &repeated);
    if (!form || instruction_is_switched_off(as, form))
        return false;
    /* A branch has no destination, and a register that is moved to itself does nothing. */
    if (form->slots[2] == SLOT_LABEL || isa_insns[form->insn].flags & CONDITIONAL)
        return false;
    struct text first = span_text(token_span(line, 1));
    struct text second = span_text(line_span(line, 2, line.count - 1));
    REPORT_HELP(&as->reporter, error,
                "name the register twice to change it in place: '%s %.*s, %.*s, %.*s'",
                form->mnemonic, QUOTED(first), QUOTED(first), QUOTED(second));
    operand_fix_repeat(as, error, line);
    return true;
}

static void advise(struct reporter *reporter, struct diagnostic *error, enum slot slot,
                   const struct arg *arg, const struct token *token)
{
    bool wants_register = slot_takes(slot, &(struct arg){.kind = ARG_GENERAL});
    if (token->kind == TOKEN_STRING)
        REPORT_HELP(reporter, error,
                    "a character is written 'a'; a string goes in .data, under a label for 'la'");
    else if (token->kind == TOKEN_REAL)
        REPORT_HELP(reporter, error, "a real number goes in .data with .float, for 'l.s' to load");
    else if ((slot == SLOT_ADDRESS || slot == SLOT_OFFSET_BASE) && arg->kind == ARG_GENERAL)
        REPORT_HELP(reporter, error, "for the address in a register, write '(%.*s)'",
                    QUOTED(token_text(token)));
    else if (slot != SLOT_LABEL && slot != SLOT_ADDRESS &&
             (arg->based || token->kind == TOKEN_NAME))
        REPORT_HELP(reporter, error,
                    "only loads and stores reach memory; fetch a value with 'lw' first");
    else if (wants_register && arg->kind == ARG_NUMBER)
        REPORT_HELP(reporter, error, "load the constant into a register first, with 'li'");
}

static const char *arg_description(const struct arg *arg, const struct token *token)
{
    return arg->based || arg->kind == ARG_LABEL_PLUS ? "an address"
           : arg->kind == ARG_LABEL                  ? "a label"
           : arg->kind == ARG_NUMBER                 ? "a constant"
                                                     : token_description(token);
}

static struct diagnostic *report_operand(struct assembler *as, struct line line,
                                         const struct form *form, const struct args *args,
                                         size_t wrong)
{
    static const char *const ordinals[MOST_ARGS] = {"first", "second", "third"};
    const struct arg *arg = &args->items[wrong];
    const struct token *token = &line.tokens[arg->token];
    enum slot slot = form->slots[wrong];
    size_t last = (wrong + 1 < args->count ? args->items[wrong + 1].token : line.count) - 1;
    struct span span = line_span(line, arg->token, last);

    struct diagnostic *error;
    if (is_out_of_range(slot, arg))
        error = report_error(&as->reporter, CODE_OUT_OF_RANGE, span, "'%s' takes %s, not %.*s",
                             form->mnemonic, slot_wanted(slot), QUOTED(token_text(token)));
    else
        error = report_error(&as->reporter, CODE_BAD_OPERANDS, span,
                             "the %s%soperand of '%s' must be %s, but %.*s is %s",
                             args->count > 1 ? ordinals[wrong] : "", args->count > 1 ? " " : "",
                             form->mnemonic, slot_wanted(slot),
                             QUOTED(last > arg->token ? span_text(span) : token_text(token)),
                             arg_description(arg, token));
    explain_origin(as, error, line, arg->token);
    bool in_place = suggest_repeated_destination(as, error, line, args);
    if (wrong == 0 && args->count == 2 && slot_takes(form->slots[1], arg) &&
        slot_takes(slot, &args->items[1])) {
        REPORT_HELP(&as->reporter, error, "the operands go the other way round");
        operand_fix_order(as, error, line, args);
    } else if (!suggest_other_mnemonic(as, error, line, form->mnemonic, args) && !in_place) {
        advise(&as->reporter, error, slot, arg, token);
        operand_fix_kind(as, error, line, slot, arg);
    }
    /* GCC returns so, and that shows even when its directives have been filtered out. */
    if (!as->reporter.mars_warnings && text_is(token_text(line.tokens), "j") &&
        text_is(token_text(token), "$31")) {
        REPORT_HELP(&as->reporter, error, "a C compiler writes this, for another assembler");
        compiler_output_advise(&as->reporter, error);
    }
    return error;
}

/* For a line whose operands from `extra` on are too many. */
static void advise_on_extra(struct assembler *as, struct diagnostic *error, struct line line,
                            const struct arg *extra)
{
    const struct token *token = &line.tokens[extra->token];
    const char *advice = NULL;
    if (token->kind == TOKEN_COLON)
        advice = "a label has its ':' only where it is defined";
    else if (token->kind == TOKEN_OPEN && token[-1].kind == TOKEN_REGISTER)
        advice = "an offset cannot be a register; add the two registers first";
    else if (text_equal_nocase(token_text(line.tokens), text_of("syscall")) &&
             extra->kind == ARG_NUMBER)
        advice = "the service's number goes in $v0, with 'li' on the line before";
    else if (extra->kind == ARG_LABEL && is_mnemonic(as, token_text(token)))
        advice = "each instruction needs a line of its own";
    else if (extra->kind == ARG_LABEL)
        advice = "if this is a comment, it needs a '#' before it";
    if (advice)
        REPORT_HELP(&as->reporter, error, "%s", advice);
    operand_fix_extra(as, error, line, extra);
}

static struct diagnostic *report_count(struct assembler *as, struct line line,
                                       const struct forms *forms, const struct args *args)
{
    size_t fewest = MOST_ARGS;
    size_t most = 0;
    for (size_t i = 0; i < forms->count; i++) {
        size_t count = form_slot_count(&forms->items[i]);
        fewest = count < fewest ? count : fewest;
        most = count > most ? count : most;
    }
    bool too_many = args->count > most;
    size_t limit = too_many ? most : fewest;
    const char *mnemonic = forms->items[0].mnemonic;
    struct diagnostic *error = report_error(
        &as->reporter, CODE_BAD_OPERANDS,
        too_many ? line_span(line, args->items[most].token, line.count - 1) : token_span(line, 0),
        "too %s operands: '%s' takes %s%zu", too_many ? "many" : "few", mnemonic,
        fewest == most ? ""
        : too_many     ? "at most "
                       : "at least ",
        limit);
    suggest_repeated_destination(as, error, line, args);
    if (!suggest_other_mnemonic(as, error, line, mnemonic, args) && too_many)
        advise_on_extra(as, error, line, &args->items[most]);
    return error;
}

/* Whether the line ends with a label such as end-loop, whose definition has had its error. */
static bool names_broken_label(struct assembler *as, struct line line)
{
    size_t first = line.count - 1;
    while (first > 1 && line.tokens[first].glued)
        first--;
    return first > 0 && first < line.count - 1 &&
           is_broken_label(as, span_text(line_span(line, first, line.count - 1)));
}

void explain_operands(struct assembler *as, struct line line, const struct forms *forms,
                      const struct args *args)
{
    for (size_t i = 1; i < line.count; i++) {
        if (explain_parameter(as, line, i) || explain_huge_integer(as, line, i) ||
            explain_parted_register(as, line, i))
            return;
    }
    if (names_broken_label(as, line) || explain_arithmetic(as, line) || explain_brackets(as, line))
        return;

    const struct form *form = closest_form(forms, args);
    if (!form) {
        explain_forms(as, report_count(as, line, forms, args), forms);
        return;
    }
    size_t wrong = 0;
    while (slot_takes(form->slots[wrong], &args->items[wrong]))
        wrong++;
    if (form->slots[wrong] == SLOT_LABEL ||
        !explain_constant_name(as, line, args->items[wrong].token))
        explain_forms(as, report_operand(as, line, form, args, wrong), forms);
}

/* Data */

static void advise_on_value(struct assembler *as, struct diagnostic *error,
                            const struct token *token)
{
    struct reporter *reporter = &as->reporter;
    bool strings = as->value_type == DIRECTIVE_ASCII || as->value_type == DIRECTIVE_ASCIIZ;
    if (token->kind == TOKEN_DIRECTIVE)
        REPORT_HELP(reporter, error, "each directive needs a line of its own");
    else if (strings)
        REPORT_HELP(
            reporter, error, "%s",
            token->kind == TOKEN_INTEGER
                ? "numbers and single characters are stored with .byte, and empty room with "
                  ".space"
                : "a string is in double quotes, and a quote inside it is written \\\"");
    else if (token->kind == TOKEN_STRING)
        REPORT_HELP(reporter, error, "a string is stored with .asciiz; a character is written 'a'");
    else if (token->kind == TOKEN_REAL)
        REPORT_HELP(reporter, error, "real numbers are stored with .float or .double");
}

void explain_value(struct assembler *as, struct line line, size_t index)
{
    const struct token *token = &line.tokens[index];
    bool continued = !line_has(line, 0, TOKEN_DIRECTIVE);
    enum datum_kind {
        INTEGERS,
        REALS,
        STRINGS
    } kind = as->value_type == DIRECTIVE_ASCII || as->value_type == DIRECTIVE_ASCIIZ   ? STRINGS
             : as->value_type == DIRECTIVE_FLOAT || as->value_type == DIRECTIVE_DOUBLE ? REALS
                                                                                       : INTEGERS;
    if (continued && line_has(line, 0, TOKEN_NAME)) {
        explain_unknown_statement(as, line);
        return;
    }
    if (explain_parameter(as, line, index) || explain_huge_integer(as, line, index) ||
        (kind != STRINGS &&
         (explain_arithmetic(as, line) || explain_constant_name(as, line, index))))
        return;

    struct reporter *reporter = &as->reporter;
    const char *directive = directive_infos[as->value_type].name;
    struct diagnostic *error;
    if (!as->options->dialect->repeats_anywhere &&
        (token->kind == TOKEN_COLON || line_has(line, index + 1, TOKEN_COLON))) {
        error = report_error(
            reporter, CODE_BAD_DIRECTIVE, token_span(line, index),
            "value:count repeats one number, and must be its directive's only operand");
    } else {
        static const char *const wanted[] = {"integers and labels", "decimal numbers", "strings"};
        error = report_error(reporter, CODE_BAD_DIRECTIVE, token_span(line, index),
                             "%s takes %s, but %.*s is %s", directive, wanted[kind],
                             QUOTED(token_text(token)), token_description(token));
        explain_origin(as, error, line, index);
        advise_on_value(as, error, token);
        operand_fix_value(as, error, line, index);
    }
    if (continued)
        REPORT_NOTE(reporter, error, NOWHERE, "with no directive, this line continues the last %s",
                    directive);
}
