#include "assemble/fold.h"

#include "assemble/data.h"
#include "assemble/evaluate.h"
#include "assemble/explain.h"
#include "source/lexer.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DECIMAL_ROOM = 24
};

static bool add(struct assembler *as, struct token token)
{
    return report_allocated(&as->reporter, VEC_PUSH(&as->folded, token));
}

/* A token in the place of those from `first` up to the next. */
static struct token in_place(const struct evaluation *job, size_t first, enum token_kind kind,
                             struct text text)
{
    struct token token = job->line.tokens[first];
    size_t width = line_span(job->line, first, job->at - 1).size;
    token.width = width < UINT16_MAX ? (uint16_t)width : UINT16_MAX;
    token.kind = (uint8_t)kind;
    token.data = text.data;
    token.size = (uint32_t)text.size;
    return token;
}

static bool add_number(const struct evaluation *job, size_t first, int64_t number)
{
    struct assembler *as = job->as;
    char *digits = source_alloc(&as->source, DECIMAL_ROOM);
    if (!digits)
        return false;
    if (number < INT32_MIN || number > UINT32_MAX) {
        report_warning(&as->reporter, CODE_OUT_OF_RANGE, line_span(job->line, first, job->at - 1),
                       "%" PRId64 " does not fit in 32 bits, so it becomes %" PRId32, number,
                       (int32_t)number);
        number = (int32_t)number;
    }
    snprintf(digits, DECIMAL_ROOM, "%" PRId64, number);
    struct token token = in_place(job, first, TOKEN_INTEGER, text_of(digits));
    token.value = (uint32_t)number;
    return add(as, token);
}

static bool is_sign(struct line line, size_t index)
{
    return line_has(line, index, TOKEN_PLUS) || line_has(line, index, TOKEN_MINUS);
}

/* Whether the token at `index` is a number with no arithmetic after it. */
static bool is_plain_number(struct line line, size_t index)
{
    if (line_has(line, index, TOKEN_REAL))
        return true;
    return line_has(line, index, TOKEN_INTEGER) &&
           (index + 1 == line.count || line.tokens[index + 1].after_comma);
}

/* A plain number keeps its text, which is what a real number is read from. */
static bool fold_signed_number(struct evaluation *job, bool *folded)
{
    struct assembler *as = job->as;
    struct token pair[] = {job->line.tokens[job->at], job->line.tokens[job->at + 1]};
    struct line joined = {pair, 2};
    if (!report_allocated(&as->reporter,
                          lexer_join_signs(as->options->dialect, &joined, &as->source.arena)))
        return false;
    *folded = joined.count == 1;
    job->at += *folded ? 2 : 0;
    return !*folded || add(as, pair[0]);
}

static bool fold_expression(struct evaluation *job)
{
    size_t first = job->at;
    struct operand_value value;
    if (!evaluate(job, &value))
        return false;
    if (!value.label.data)
        return add_number(job, first, value.number);
    if (!add(job->as, value.label))
        return false;
    bool bare = value.number == 0 && job->at == first + 1;
    return bare || (add(job->as, in_place(job, first, TOKEN_PLUS, text_of("+"))) &&
                    add_number(job, first, value.number));
}

static void report_operator(struct assembler *as, struct line line, size_t index)
{
    struct diagnostic *error =
        report_error(&as->reporter, CODE_ARITHMETIC, token_span(line, index),
                     "'%.*s' needs an integer or a constant's name before it",
                     QUOTED(token_text(&line.tokens[index])));
    if (index > 0 && line_has(line, index - 1, TOKEN_REGISTER))
        REPORT_HELP(&as->reporter, error,
                    "a register's value is known only when the program runs; work it out with "
                    "instructions, or write an address as 4($t0)");
}

/* Whether the token at `index` is an operator that can start no operand. */
static bool is_stray_operator(struct line line, size_t index)
{
    if (line_has(line, index, TOKEN_OPERATOR))
        return line.tokens[index].value != '~';
    return is_sign(line, index) && index > 1 && line_has(line, index - 1, TOKEN_REGISTER) &&
           (line.tokens[index].glued || line_has(line, index - 2, TOKEN_OPEN));
}

/* A bracket straight after an offset holds its base, even one that is misspelt. */
static bool opens_base(const struct evaluation *job)
{
    struct line line = job->line;
    if (job->at < 2 || !line_has(line, job->at, TOKEN_OPEN) || line.tokens[job->at].after_comma)
        return false;
    return !job->in_list &&
           (line_has(line, job->at - 1, TOKEN_INTEGER) || line_has(line, job->at - 1, TOKEN_NAME));
}

static bool fold_next(struct evaluation *job)
{
    struct line line = job->line;
    if (is_stray_operator(line, job->at)) {
        report_operator(job->as, line, job->at);
        return false;
    }
    if (is_sign(line, job->at) && is_plain_number(line, job->at + 1)) {
        bool folded = false;
        bool sound = fold_signed_number(job, &folded);
        if (folded || !sound)
            return sound;
    }
    if (is_plain_number(line, job->at) || opens_base(job) || !evaluate_starts_at(line, job->at))
        return add(job->as, line.tokens[job->at++]);
    return fold_expression(job);
}

bool fold_line(struct assembler *as, struct line *line, size_t first)
{
    struct evaluation job = {as, *line};
    job.in_list = first == 0 || (line_has(*line, 0, TOKEN_DIRECTIVE) &&
                                 data_is_value_type(line->tokens[0].value));
    as->folded.count = 0;
    while (job.at < line->count) {
        if (!(job.at < first ? add(as, line->tokens[job.at++]) : fold_next(&job)))
            return false;
    }
    line->tokens = as->folded.items;
    line->count = as->folded.count;
    return true;
}
