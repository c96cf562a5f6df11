/* What the lines of a document became: addresses, machine words and basic instructions. */
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"

enum {
    MAX_WORDS_OF_LINE = 32 /* a macro can make any number */
};

struct line_listing {
    json_t *words; /* or NULL */
    uint32_t omitted;
    bool wrong; /* it has an error, so its words are half made */
    const struct datum *datum;
};

struct file_listing {
    const struct lsp_call *call;
    const struct program *program;
    uint32_t first, last;
    struct line_listing *lines; /* from first to last */
    bool failed;
};

/* NULL unless the span is on one of the lines that were asked for. */
static struct line_listing *line_of(const struct file_listing *listing, struct span span)
{
    if (span.file != listing->call->file || span.line < listing->first || span.line > listing->last)
        return NULL;
    return &listing->lines[span.line - listing->first];
}

static json_t *word_at(const struct program *program, uint32_t address)
{
    uint32_t word = 0;
    struct buffer text = {0};
    program_word_at(program, address, &word);
    program_disassemble(&text, program, word, address);
    return json_pack("{sI sI so}", "address", (json_int_t)address, "word", (json_int_t)word, "text",
                     json_of_buffer(&text));
}

static void add_statement(struct file_listing *listing, struct span span,
                          const struct statement *statement)
{
    struct line_listing *line = line_of(listing, span);
    if (!line || line->wrong)
        return;
    if (!line->words)
        line->words = json_array();
    for (uint32_t i = 0; i < statement->words; i++) {
        if (json_array_size(line->words) < MAX_WORDS_OF_LINE)
            lsp_append(&line->words, word_at(listing->program, statement->address + 4 * i));
        else
            line->omitted++;
    }
    listing->failed |= !line->words;
}

/* A macro's words stand at its outermost use. Those of the use that is `running` stand at their own
 * lines too, and at each use in between. */
static void add_statements(struct file_listing *listing, const struct statement *running)
{
    struct span running_use = running ? span_outermost(running->span) : NOWHERE;
    VEC_EACH(const struct statement, statement, &listing->program->statements) {
        struct span use = span_outermost(statement->span);
        add_statement(listing, use, statement);
        if (!lsp_same_place(use, running_use))
            continue;
        for (struct span span = statement->span; span.expansion; span = span.expansion->site)
            add_statement(listing, span, statement);
    }
}

static void add_data(struct file_listing *listing)
{
    VEC_EACH(const struct datum, datum, &listing->program->data) {
        struct line_listing *line = line_of(listing, datum->span);
        if (line && !line->wrong && !datum->span.expansion)
            line->datum = datum;
    }
}

static void mark_errors(struct file_listing *listing)
{
    VEC_EACH(struct diagnostic *const, message, &listing->call->analysis->messages.list) {
        struct line_listing *line = line_of(listing, span_outermost((*message)->span));
        if (line && (*message)->severity == SEVERITY_ERROR)
            line->wrong = true;
    }
}

/* Takes the words of every line. */
static json_t *finish(const struct file_listing *listing)
{
    json_t *all = listing->failed ? NULL : json_array();
    for (uint32_t number = listing->first; number <= listing->last; number++) {
        const struct line_listing *line = &listing->lines[number - listing->first];
        if (line->words)
            lsp_append(&all, json_pack("{sI so sI}", "line", (json_int_t)number - 1, "words",
                                       line->words, "omitted", (json_int_t)line->omitted));
        else if (line->datum)
            lsp_append(&all, json_pack("{sI s{sI sI}}", "line", (json_int_t)number - 1, "data",
                                       "address", (json_int_t)line->datum->address, "size",
                                       (json_int_t)line->datum->size));
    }
    return json_pack("{so}", "lines", all);
}

json_t *lsp_listing(struct lsp_call *call)
{
    struct span start, end;
    if (!lsp_read_range(call, &start, &end))
        return NULL;
    if (end.line < start.line)
        return lsp_fail(call, LSP_INVALID_PARAMS, "the range ends before it starts");
    struct file_listing listing = {call, call->analysis->program, start.line, end.line};
    size_t count = end.line - start.line + 1;
    listing.lines = arena_alloc(&call->arena, count * sizeof *listing.lines);
    if (!listing.lines)
        return NULL;

    json_t *pc = json_object_get(call->params, "pc");
    const struct statement *running = NULL;
    if (json_is_integer(pc))
        running = program_statement_at(listing.program, (uint32_t)json_integer_value(pc));
    mark_errors(&listing);
    add_statements(&listing, running);
    add_data(&listing);
    return finish(&listing);
}
