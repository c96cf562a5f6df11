#include "assemble/evaluate.h"

#include "assemble/constants.h"
#include "assemble/explain.h"
#include "assemble/labels.h"
#include "source/limits.h"

#include <inttypes.h>

/* From the loosest to the tightest. */
static const char *const precedence[] = {"|", "^", "&", "<>", "+-", "*/%"};

static bool read_binary(struct evaluation *job, size_t loosest, struct operand_value *left);

/* The first character of the operator at `index`, or 0 if there is none. */
static char operator_at(struct line line, size_t index)
{
    if (line_has(line, index, TOKEN_OPERATOR) || line_has(line, index, TOKEN_PLUS) ||
        line_has(line, index, TOKEN_MINUS))
        return line.tokens[index].data[0];
    return 0;
}

static bool is_prefix(char symbol)
{
    return symbol == '+' || symbol == '-' || symbol == '~';
}

bool evaluate_starts_at(struct line line, size_t index)
{
    /* A bracket before a register, or an attempt at one, opens the base of an address. */
    if (line_has(line, index, TOKEN_OPEN))
        return index + 1 < line.count && line.tokens[index + 1].data[0] != '$';
    return line_has(line, index, TOKEN_INTEGER) || line_has(line, index, TOKEN_NAME) ||
           is_prefix(operator_at(line, index));
}

/* Turns a label into its address, for arithmetic that cannot wait for linking. */
static bool settle(struct evaluation *job, struct operand_value *value)
{
    if (!value->label.data)
        return true;
    struct assembler *as = job->as;
    struct text name = token_text(&value->label);
    const struct symbol *label = label_find(as, as->module, name);
    if (label) {
        *value = (struct operand_value){(int64_t)((uint64_t)value->number + label->address)};
        return true;
    }
    struct line alone = job->line;
    alone.tokens = &value->label;
    alone.count = 1;
    if (!explain_constant_name(as, alone, 0)) {
        struct diagnostic *error =
            report_error(&as->reporter, CODE_ARITHMETIC, token_span(alone, 0),
                         "the address of '%.*s' is not known yet", QUOTED(name));
        REPORT_HELP(&as->reporter, error,
                    "define the label further up; until then, a constant can only be added to it "
                    "or taken from it");
    }
    return false;
}

static bool check_right(struct evaluation *job, size_t index, int64_t right)
{
    struct reporter *reporter = &job->as->reporter;
    struct span span = line_span(job->line, index + 1, job->at - 1);
    char symbol = operator_at(job->line, index);
    if ((symbol == '/' || symbol == '%') && right == 0)
        report_error(reporter, CODE_ARITHMETIC, span, "this divides by zero");
    else if ((symbol == '<' || symbol == '>') && (right < 0 || right > 63))
        report_error(reporter, CODE_ARITHMETIC, span, "a shift is by 0 to 63 bits, not %" PRId64,
                     right);
    else
        return true;
    return false;
}

/* Every result wraps. */
static uint64_t calculate(char symbol, int64_t left, int64_t right)
{
    uint64_t a = (uint64_t)left;
    uint64_t b = (uint64_t)right;
    switch (symbol) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return right == -1 ? 0 - a : (uint64_t)(left / right);
    case '%':
        return right == -1 ? 0 : (uint64_t)(left % right);
    case '<':
        return a << b;
    case '>':
        return left < 0 ? ~(~a >> b) : a >> b;
    case '&':
        return a & b;
    case '^':
        return a ^ b;
    default:
        return a | b;
    }
}

/* Applies the operator at `index`. One label may be left in a sum. */
static bool apply(struct evaluation *job, size_t index, struct operand_value *left,
                  struct operand_value *right)
{
    char symbol = operator_at(job->line, index);
    bool waits = (symbol == '+' || symbol == '-') && !right->label.data;
    if (symbol == '+' && !left->label.data)
        left->label = right->label;
    else if (!waits && (!settle(job, left) || !settle(job, right)))
        return false;
    if (!check_right(job, index, right->number))
        return false;
    left->number = (int64_t)calculate(symbol, left->number, right->number);
    return true;
}

static bool report_missing_value(struct evaluation *job)
{
    struct reporter *reporter = &job->as->reporter;
    struct line line = job->line;
    if (job->at == line.count) {
        report_error(reporter, CODE_ARITHMETIC, token_span(line, job->at - 1),
                     "a constant must follow '%.*s'",
                     QUOTED(token_text(&line.tokens[job->at - 1])));
        return false;
    }
    const struct token *token = &line.tokens[job->at];
    struct diagnostic *error =
        report_error(reporter, CODE_ARITHMETIC, token_span(line, job->at),
                     "an integer or a constant's name belongs here, but %.*s is %s",
                     QUOTED(token_text(token)), token_description(token));
    if (token->kind == TOKEN_REGISTER || token->kind == TOKEN_OPEN)
        REPORT_HELP(reporter, error,
                    "a register's value is known only when the program runs; an address is written "
                    "4($t0) or label($t0)");
    return false;
}

static bool read_name(struct evaluation *job, struct operand_value *value)
{
    const struct token *name = &job->line.tokens[job->at++];
    struct named_value *constant = constant_find(job->as, token_text(name));
    if (!constant) {
        *value = (struct operand_value){0, *name};
        return true;
    }
    if (!constant_use(job->as, constant, name, job->depth, value))
        return false;
    value->label = token_in_place_of(value->label, name, true);
    return true;
}

static bool read_bracketed(struct evaluation *job, struct operand_value *value)
{
    size_t open = job->at++;
    bool in_list = job->in_list;
    job->in_list = false;
    bool read = read_binary(job, 0, value);
    job->in_list = in_list;
    if (!read)
        return false;
    if (line_has(job->line, job->at++, TOKEN_CLOSE))
        return true;
    report_error(&job->as->reporter, CODE_ARITHMETIC, line_span(job->line, open, job->at - 2),
                 "this bracket is never closed");
    return false;
}

static bool read_term(struct evaluation *job, struct operand_value *value);

static bool read_prefixed(struct evaluation *job, struct operand_value *value)
{
    char symbol = operator_at(job->line, job->at++);
    if (!read_term(job, value) || (symbol != '+' && !settle(job, value)))
        return false;
    if (symbol == '-')
        value->number = (int64_t)calculate('-', 0, value->number);
    else if (symbol == '~')
        value->number = ~value->number;
    return true;
}

static bool read_term(struct evaluation *job, struct operand_value *value)
{
    struct line line = job->line;
    bool bracketed = line_has(line, job->at, TOKEN_OPEN);
    if (!bracketed && !evaluate_starts_at(line, job->at))
        return report_missing_value(job);
    const struct token *token = &line.tokens[job->at];
    if (token->kind == TOKEN_INTEGER) {
        /* A macro's argument has its sign already. */
        *value = (struct operand_value){token->value};
        if (token->data[0] == '-')
            value->number = (int32_t)token->value;
        check_integer(job->as, line, job->at++);
        return true;
    }
    if (job->depth == MOST_EXPRESSION_DEPTH) {
        report_limit(&job->as->reporter, token_span(line, job->at),
                     "brackets, signs and constants within each other", MOST_EXPRESSION_DEPTH);
        return false;
    }
    job->depth++;
    bool read;
    if (token->kind == TOKEN_NAME)
        read = read_name(job, value);
    else if (bracketed)
        read = read_bracketed(job, value);
    else
        read = read_prefixed(job, value);
    job->depth--;
    return read;
}

/* How tightly the next token binds what is before it, counted from 1; 0 if it does not. */
static size_t next_level(const struct evaluation *job)
{
    char symbol = operator_at(job->line, job->at);
    const struct token *token = job->line.tokens + job->at;
    if (!symbol || token->after_comma)
        return 0;
    if (symbol == '-' && job->in_list && job->as->options->dialect->signs_part_values &&
        job->at + 1 < job->line.count && token[1].glued &&
        (token[1].kind == TOKEN_INTEGER || token[1].kind == TOKEN_REAL))
        return 0;
    for (size_t i = 0; i < COUNT_OF(precedence); i++) {
        if (strchr(precedence[i], symbol))
            return i + 1;
    }
    return 0;
}

/* Reads on for as long as operators bind more tightly than `loosest`. */
static bool read_binary(struct evaluation *job, size_t loosest, struct operand_value *left)
{
    if (!read_term(job, left))
        return false;
    for (size_t level; (level = next_level(job)) > loosest;) {
        size_t index = job->at++;
        struct operand_value right = {0};
        if (!read_binary(job, level, &right) || !apply(job, index, left, &right))
            return false;
    }
    return true;
}

bool evaluate(struct evaluation *job, struct operand_value *value)
{
    *value = (struct operand_value){0};
    return read_binary(job, 0, value);
}
