/* Semantic tokens: what each word is, for the editor to colour. */
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/describe.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "source/lexer.h"

/* All are among the types and modifiers that the protocol predefines. */
enum colour_type {
    COLOUR_KEYWORD,  /* a mnemonic */
    COLOUR_MODIFIER, /* a directive */
    COLOUR_FUNCTION, /* a label of code */
    COLOUR_VARIABLE, /* a label of data, an .eqv name or a register */
    COLOUR_MACRO,
    COLOUR_PARAMETER,
    COLOUR_NUMBER,
    COLOUR_STRING,
    COLOUR_COMMENT,
    COLOUR_NONE,
};

enum colour_modifier {
    COLOUR_DECLARATION = 1 << 0,
    COLOUR_READONLY = 1 << 1,        /* an .eqv name */
    COLOUR_DEFAULT_LIBRARY = 1 << 2, /* a register */
};

json_t *lsp_semantic_legend(void)
{
    return json_pack("{s[sssssssss] s[sss]}", "tokenTypes", "keyword", "modifier", "function",
                     "variable", "macro", "parameter", "number", "string", "comment",
                     "tokenModifiers", "declaration", "readonly", "defaultLibrary");
}

struct colour {
    enum colour_type type;
    unsigned modifiers;
};

struct painter {
    const struct lsp_call *call;
    size_t next_name; /* the first occurrence that has not been passed */
    struct lsp_ruler ruler;
    struct lsp_position last;
    json_t *data;
};

static struct colour colour_of_name(const struct name_occurrence *name)
{
    static const struct colour colours[] = {
        [NAME_LABEL] = {COLOUR_FUNCTION},
        [NAME_MACRO] = {COLOUR_MACRO},
        [NAME_PARAMETER] = {COLOUR_PARAMETER},
        [NAME_EQV] = {COLOUR_VARIABLE, COLOUR_READONLY},
    };
    struct colour colour = colours[name->definition->kind];
    if (lsp_labels_data(name->definition))
        colour.type = COLOUR_VARIABLE;
    if (name->defines)
        colour.modifiers |= COLOUR_DECLARATION;
    return colour;
}

static struct colour colour_of_token(const struct dialect *dialect, const struct token *token)
{
    switch (token->kind) {
    case TOKEN_NAME:
        return (struct colour){language_mnemonic(dialect, token_text(token)) ? COLOUR_KEYWORD
                                                                             : COLOUR_NONE};
    case TOKEN_DIRECTIVE:
        return (struct colour){COLOUR_MODIFIER};
    case TOKEN_REGISTER:
    case TOKEN_FLOAT_REGISTER:
        return (struct colour){COLOUR_VARIABLE, COLOUR_DEFAULT_LIBRARY};
    case TOKEN_INTEGER:
    case TOKEN_REAL:
        return (struct colour){COLOUR_NUMBER};
    case TOKEN_STRING:
        return (struct colour){COLOUR_STRING};
    default:
        return (struct colour){COLOUR_NONE};
    }
}

/* The defined name at a span, or NULL. Spans must be asked about in order. */
static const struct name_occurrence *name_at(struct painter *painter, struct span span)
{
    const struct name_index *names = &painter->call->analysis->names;
    for (; painter->next_name < names->occurrences.count; painter->next_name++) {
        const struct name_occurrence *name = &names->occurrences.items[painter->next_name];
        if (lsp_same_place(name->span, span))
            return name->definition ? name : NULL;
        if (name->span.file == span.file &&
            (name->span.line > span.line ||
             (name->span.line == span.line && name->span.offset > span.offset)))
            break;
    }
    return NULL;
}

static void paint(struct painter *painter, struct span span, struct colour colour)
{
    /* A client that has a grammar does these better, since it knows escapes and notes. */
    bool is_literal = colour.type >= COLOUR_NUMBER;
    if (span.size == 0 || colour.type == COLOUR_NONE ||
        (is_literal && painter->call->lsp->client.colours_syntax))
        return;
    struct lsp_position start = lsp_measure(&painter->ruler, span);
    struct lsp_position end = lsp_measure(&painter->ruler, lsp_span_end(span));
    if (start.line != painter->last.line)
        painter->last.character = 0;
    const uint32_t numbers[] = {start.line - painter->last.line,
                                start.character - painter->last.character,
                                end.character - start.character, colour.type, colour.modifiers};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        lsp_append(&painter->data, json_integer(numbers[i]));
    painter->last = start;
}

static void paint_line(struct painter *painter, uint32_t line)
{
    struct span span = {painter->call->file, .line = line};
    struct lexer lexer = {source_line(span.file, line), .forgiving = true,
                          .dialect = painter->call->lsp->settings.dialect};
    for (struct token token; lexer_next(&lexer, &token);) {
        span.offset = token.offset;
        span.size = token.size;
        const struct name_occurrence *name = name_at(painter, span);
        paint(painter, span, name ? colour_of_name(name) : colour_of_token(lexer.dialect, &token));
    }
    span.size = (uint32_t)lexer_comment(&lexer).size;
    span.offset = (uint32_t)lexer.line.size - span.size;
    paint(painter, span, (struct colour){COLOUR_COMMENT});
}

static json_t *paint_lines(const struct lsp_call *call, uint32_t first, uint32_t last)
{
    struct painter painter = {call, .data = json_array()};
    for (uint32_t line = first; line <= last && line <= call->file->line_count; line++)
        paint_line(&painter, line);
    return json_pack("{so}", "data", painter.data);
}

json_t *lsp_semantic_tokens(struct lsp_call *call)
{
    return paint_lines(call, 1, call->file->line_count);
}

json_t *lsp_semantic_tokens_range(struct lsp_call *call)
{
    struct span start, end;
    if (!lsp_read_range(call, &start, &end))
        return NULL;
    return paint_lines(call, start.line, end.line);
}
