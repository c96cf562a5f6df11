#include "assemble/operand_fixes.h"

#include "assemble/explain.h"
#include "assemble/instruction.h"
#include "diagnostics/fix.h"
#include "source/lexer.h"
#include "support/find.h"

#include <inttypes.h>

/* What is written between the token at `index` and the one before it. */
static struct text gap_before(struct line line, size_t index)
{
    return text_slice(source_line(line.file, line.number),
                      span_end(token_span(line, index - 1)).offset, line.tokens[index].offset);
}

/* Whether the token at `index` has a place of its own, not one within an .eqv name's. */
static bool has_own_place(struct line line, size_t index)
{
    return line.tokens[index].offset != line.tokens[index - 1].offset;
}

/* Puts `signs` in place of the sign at `index`, up against the number after it. */
static void close_up(struct assembler *as, struct diagnostic *to, struct line line, size_t index,
                     const char *signs)
{
    if (!line_is_written(line, index) || !has_own_place(line, index + 1))
        return;
    struct span span = line_span(line, index, index + 1);
    fix_offer_change(as->reporter.messages, to, span, "%s%.*s", signs,
                     TEXT_ARG(span_text(token_span(line, index + 1))));
}

void operand_fix_offset(struct assembler *as, struct diagnostic *to, struct line line, size_t index)
{
    struct forms forms;
    forms_find(&as->mnemonics, token_text(line.tokens), &forms);
    bool takes_address = false;
    for (size_t i = 0; i < forms.count; i++)
        takes_address |= forms.items[i].slots[1] == SLOT_ADDRESS;
    if (takes_address)
        close_up(as, to, line, index, "+-");
}

void operand_fix_sign(struct assembler *as, struct diagnostic *to, struct line line, size_t index)
{
    close_up(as, to, line, index, line_has(line, index, TOKEN_MINUS) ? "-" : "+");
}

void operand_fix_sum(struct assembler *as, struct diagnostic *to, struct line line, size_t index)
{
    bool goes_on = index + 1 < line.count && line.tokens[index + 1].glued;
    if (goes_on || !line_is_written(line, index - 1) || !line_is_written(line, index))
        return;
    uint32_t sum = line.tokens[index - 1].value + line.tokens[index].value;
    fix_offer_change(as->reporter.messages, to, line_span(line, index - 1, index), "%" PRId32,
                     (int32_t)sum);
    fix_offer_insertion(as->reporter.messages, to, token_span(line, index), ", ");
}

void operand_fix_mnemonic(struct assembler *as, struct diagnostic *to, struct line line,
                          const struct form *form)
{
    if (!line_is_written(line, 0) || line_has_arguments(line) ||
        instruction_is_switched_off(as, form))
        return;

    /* Whoever goes to $ra means to return, not to call. */
    if (strcmp(form->mnemonic, "jalr") == 0 && line.count == 2 &&
        line_has(line, 1, TOKEN_REGISTER) && line.tokens[1].value == REG_RA)
        fix_offer_change(as->reporter.messages, to, token_span(line, 0), "jr");
    fix_offer_change(as->reporter.messages, to, token_span(line, 0), "%s", form->mnemonic);
}

void operand_fix_repeat(struct assembler *as, struct diagnostic *to, struct line line)
{
    if (!has_own_place(line, 1) || !has_own_place(line, 2) || line_has_arguments(line))
        return;
    struct span span = token_span(line, 1);
    fix_offer_change(as->reporter.messages, to, span, "%.*s, %.*s", TEXT_ARG(span_text(span)),
                     TEXT_ARG(span_text(span)));
}

void operand_fix_order(struct assembler *as, struct diagnostic *to, struct line line,
                       const struct args *args)
{
    size_t second = args->items[1].token;
    if (!has_own_place(line, 1) || !has_own_place(line, second) || line_has_arguments(line))
        return;
    fix_offer_change(as->reporter.messages, to, line_span(line, 1, line.count - 1), "%.*s, %.*s",
                     TEXT_ARG(span_text(line_span(line, second, line.count - 1))),
                     TEXT_ARG(span_text(line_span(line, 1, second - 1))));
}

/* What is between the quotes of a string that could be a character; else nothing. */
static struct text only_character(const struct token *token)
{
    if (token->kind != TOKEN_STRING || token->value)
        return (struct text){0};
    struct text inside = text_slice(token_text(token), 1, token->size - 1);
    bool plain = inside.size == 1 && inside.data[0] != '\'';
    bool escape = inside.size == 2 && inside.data[0] == '\\' && lexer_escape(inside.data[1]) >= 0;
    return plain || escape ? inside : (struct text){0};
}

void operand_fix_kind(struct assembler *as, struct diagnostic *to, struct line line, enum slot slot,
                      const struct arg *arg)
{
    struct diagnostics *all = as->reporter.messages;
    struct span span = token_span(line, arg->token);
    struct text character = only_character(&line.tokens[arg->token]);
    if (character.size > 0 && line_is_written(line, arg->token) &&
        slot_takes(slot, &(struct arg){.kind = ARG_NUMBER}) && slot != SLOT_ADDRESS)
        fix_offer_change(all, to, span, "'%.*s'", TEXT_ARG(character));
    else if ((slot == SLOT_ADDRESS || slot == SLOT_OFFSET_BASE) && arg->kind == ARG_GENERAL &&
             has_own_place(line, arg->token) && !line_has_arguments(line))
        fix_offer_change(all, to, span, "(%.*s)", TEXT_ARG(span_text(span)));
}

void operand_fix_extra(struct assembler *as, struct diagnostic *to, struct line line,
                       const struct arg *extra)
{
    struct diagnostics *all = as->reporter.messages;
    size_t index = extra->token;
    struct span span = token_span(line, index);
    bool is_last = index + 1 == line.count;
    if (!has_own_place(line, index) || !line_is_written(line, 0) || line_has_arguments(line))
        return;
    if (line_has(line, index, TOKEN_COLON) && is_last) {
        fix_offer_removal(all, to, span);
    } else if (text_equal_nocase(token_text(line.tokens), text_of("syscall")) &&
               extra->kind == ARG_NUMBER && is_last) {
        fix_offer_change(all, to, line_span(line, 0, index), "li $v0, %.*s\nsyscall",
                         TEXT_ARG(span_text(span)));
    } else if (extra->kind == ARG_LABEL && !text_has(gap_before(line, index), ",")) {
        if (explain_starts_statement(as, line, index))
            fix_offer_line_break(all, to, span);
        if (!is_last || !explain_starts_statement(as, line, index))
            fix_offer_insertion(all, to, span, "# ");
    }
}

static bool are_all(struct line line, enum token_kind kind, enum token_kind other)
{
    for (size_t i = 1; i < line.count; i++) {
        if (line.tokens[i].kind != kind && line.tokens[i].kind != other)
            return false;
    }
    return true;
}

void operand_fix_value(struct assembler *as, struct diagnostic *to, struct line line, size_t index)
{
    struct diagnostics *all = as->reporter.messages;
    if (!line_has(line, 0, TOKEN_DIRECTIVE) || !line_is_written(line, 0) ||
        line_has_arguments(line))
        return;
    struct span directive = token_span(line, 0);
    bool strings = as->value_type == DIRECTIVE_ASCII || as->value_type == DIRECTIVE_ASCIIZ;
    if (line_has(line, index, TOKEN_DIRECTIVE)) {
        if (index > 1 && has_own_place(line, index))
            fix_offer_line_break(all, to, token_span(line, index));
    } else if (are_all(line, TOKEN_STRING, TOKEN_STRING)) {
        struct text character = only_character(&line.tokens[index]);
        if (character.size > 0 && as->value_type == DIRECTIVE_BYTE && line_is_written(line, index))
            fix_offer_change(all, to, token_span(line, index), "'%.*s'", TEXT_ARG(character));
        fix_offer_change(all, to, directive, ".asciiz");
    } else if (!strings && line_has(line, index, TOKEN_REAL) &&
               are_all(line, TOKEN_REAL, TOKEN_INTEGER)) {
        fix_offer_change(all, to, directive, ".float");
        fix_offer_change(all, to, directive, ".double");
    }
}
