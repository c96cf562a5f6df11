#include "source/eqv.h"

#include "source/indexer.h"
#include "source/limits.h"
#include "source/number.h"

#include <inttypes.h>

enum {
    LINKS_SHOWN = 6
};

static bool has_text(const struct eqv *eqv, struct line text)
{
    for (size_t i = 0; i < text.count && i < eqv->count; i++) {
        if (!text_equal(token_text(&eqv->tokens[i]), token_text(&text.tokens[i])))
            return false;
    }
    return eqv->count == text.count;
}

static bool mentions(struct line text, struct text name)
{
    for (size_t i = 0; i < text.count; i++) {
        if (text_equal(token_text(&text.tokens[i]), name))
            return true;
    }
    return false;
}

/* Reports what is wrong with a definition whose name is a name. */
static bool check_definition(struct source *source, struct line line)
{
    struct reporter *reporter = source->reporter;
    struct text name = token_text(&line.tokens[1]);
    if (source_is_mnemonic(source, name)) {
        struct diagnostic *error =
            report_error(reporter, CODE_BAD_EQV, token_span(line, 1),
                         "'%.*s' is an instruction, so it cannot be an .eqv name", QUOTED(name));
        REPORT_HELP(reporter, error, "choose another name; mnemonics ignore letter case");
        return false;
    }
    if (mentions(line_after(line, 2), name)) {
        report_error(reporter, CODE_BAD_EQV, token_span(line, 1),
                     "'%.*s' is defined in terms of itself", QUOTED(name));
        return false;
    }
    return !line_contains(line, TOKEN_BAD);
}

static bool check_shape(struct reporter *reporter, struct line line)
{
    struct diagnostic *message;
    if (line.count > 1 && line.tokens[1].kind != TOKEN_NAME)
        message =
            report_error(reporter, CODE_BAD_EQV, token_span(line, 1),
                         "'%.*s' is %s, so it cannot be an .eqv name",
                         QUOTED(token_text(&line.tokens[1])), token_description(&line.tokens[1]));
    else if (line.count < 3)
        message = report_warning(reporter, CODE_BAD_EQV, line_span(line, 0, line.count - 1),
                                 "this .eqv defines nothing");
    else
        return true;
    REPORT_HELP(reporter, message, "the name comes first and then its text: .eqv SIZE 10");
    return false;
}

void eqv_define(struct source *source, struct map *table, struct line line, bool redefinable)
{
    struct reporter *reporter = source->reporter;
    if (!check_shape(reporter, line))
        return;
    struct text name = token_text(&line.tokens[1]);
    struct line text = line_after(line, 2);
    const struct eqv *earlier = map_get(table, name);
    if (earlier && (earlier->refused || has_text(earlier, text))) {
        if (source->indexer)
            indexer_use(source->indexer, name, earlier);
        return;
    }
    if (earlier && !redefinable) {
        struct diagnostic *error =
            report_error(reporter, CODE_BAD_EQV, token_span(line, 1),
                         "'%.*s' already stands for something else", QUOTED(name));
        REPORT_NOTE(reporter, error, earlier->span, "it was defined here");
        return;
    }

    struct eqv *eqv = source_alloc(source, sizeof *eqv + text.count * sizeof *eqv->tokens);
    if (!eqv || !source_count_name(source, token_span(line, 1)))
        return;
    eqv->span = token_span(line, 1);
    eqv->refused = !check_definition(source, line);
    eqv->previous = source->last_eqv;
    source->last_eqv = eqv;
    eqv->count = text.count;
    memcpy(eqv->tokens, text.tokens, text.count * sizeof *eqv->tokens);
    report_allocated(reporter, map_put(table, name, eqv));
    if (source->indexer)
        indexer_define(source->indexer, name, NAME_EQV, eqv);
}

/* The replacing of one name that is written in a line. */
struct replacement {
    struct source *source;
    const struct map *table;
    struct span span;
    token_vec *out;
};

static struct eqv *find(const struct map *table, const struct token *token)
{
    return token->kind == TOKEN_NAME ? map_get(table, token_text(token)) : NULL;
}

static void replace(const struct replacement *job, struct token token, unsigned depth)
{
    struct reporter *reporter = job->source->reporter;
    struct eqv *eqv = find(job->table, &token);
    if (!source_count_token(job->source, &token, job->span))
        return;
    if (eqv && job->source->indexer)
        indexer_use(job->source->indexer, token_text(&token), eqv);
    if (eqv && eqv->active && !eqv->refused) {
        struct diagnostic *error =
            report_error(reporter, CODE_BAD_EQV, job->span, "'%.*s' is defined in terms of itself",
                         QUOTED(token_text(&token)));
        eqv_explain(job->source, job->table, error, job->span);
        eqv->refused = true;
    }
    if (!eqv || eqv->refused) {
        token.kind = eqv ? TOKEN_BAD : token.kind;
        report_allocated(reporter, VEC_PUSH(job->out, token));
        return;
    }
    if (depth == MOST_EXPANSION_DEPTH) {
        report_limit(reporter, job->span, ".eqv names within each other", MOST_EXPANSION_DEPTH);
        return;
    }
    eqv->active = true;
    for (size_t i = 0; i < eqv->count && !reporter->stopped; i++)
        replace(job, token_in_place_of(eqv->tokens[i], &token, i == 0), depth + 1);
    eqv->active = false;
}

void eqv_replace(struct source *source, const struct map *table, struct line line, token_vec *out)
{
    bool copying = table->count == 0 || line_opens_with(line_statement(line), DIRECTIVE_EQV);
    for (size_t i = 0; i < line.count; i++) {
        if (!copying && find(table, &line.tokens[i]))
            replace(&(struct replacement){source, table, token_span(line, i), out}, line.tokens[i],
                    0);
        else if (!report_allocated(source->reporter, VEC_PUSH(out, line.tokens[i])))
            return;
    }
}

/* Whether only the assembler could read an integer: it is octal, or a character other than 'a' and
 * its like. */
static bool is_odd_integer(const struct token *token)
{
    if (token->kind != TOKEN_INTEGER || token->size == 1)
        return false;
    if (token->data[0] == '\'')
        return token->size > 3;
    return token->data[0] == '0' && is_digit(token->data[1]);
}

static void add_plainly(struct buffer *out, const struct eqv *eqv)
{
    for (const struct token *token = eqv->tokens; token < eqv->tokens + eqv->count; token++) {
        if (token > eqv->tokens && !token->glued)
            buffer_add_char(out, ' ');
        if (is_odd_integer(token))
            buffer_printf(out, "%" PRIu32, token->value);
        else
            buffer_add_text(out, token_text(token));
    }
}

void eqv_keep_constants(struct source *source, const struct eqv *before, uint32_t module)
{
    struct program *program = source->program;
    struct buffer text = {0};
    bool kept = true;
    for (const struct eqv *eqv = source->last_eqv; kept && eqv != before; eqv = eqv->previous) {
        buffer_truncate(&text, 0);
        add_plainly(&text, eqv);
        struct constant constant = {arena_copy(&program->arena, span_text(eqv->span)),
                                    arena_copy(&program->arena, buffer_text(&text)), module,
                                    eqv->span};
        kept = !text.failed && constant.name && constant.text &&
               VEC_PUSH(&program->constants, constant);
    }
    report_allocated(source->reporter, kept);
    buffer_free(&text);
}

void eqv_explain(struct source *source, const struct map *table, struct diagnostic *to,
                 struct span span)
{
    const struct eqv *first = to ? map_get(table, span_text(span)) : NULL;
    const struct eqv *eqv = first;
    for (int shown = 0; eqv && shown < LINKS_SHOWN; shown++) {
        REPORT_NOTE(source->reporter, to, eqv->span, "'%.*s' is defined by this .eqv",
                    QUOTED(span_text(eqv->span)));
        const struct eqv *next = NULL;
        for (size_t i = 0; i < eqv->count && !next; i++)
            next = find(table, &eqv->tokens[i]);
        eqv = next == first ? NULL : next;
    }
}
