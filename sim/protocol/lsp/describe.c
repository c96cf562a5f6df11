#include "protocol/lsp/describe.h"

#include "protocol/utf16.h"
#include "source/lexer.h"

enum {
    MAX_SHOWN_CHARACTERS = 200, /* of a line */
    MAX_READ_BYTES = 1000,      /* likewise */
    MAX_COMMENT_LINES = 40,
    MAX_LINES_BETWEEN = 3, /* a routine's comment and its label */
};

void lsp_describe_form(struct lsp_markup *markup, const struct language_form *form)
{
    lsp_markup_code(markup, text_of(form->syntax));
    lsp_markup_prose(markup, "%s%s", form->description,
                     form->pseudo ? " (pseudo-instruction)" : "");
}

void lsp_describe_mnemonic(struct lsp_markup *markup, const struct dialect *dialect,
                           struct text mnemonic)
{
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t count = language_forms(dialect, mnemonic, forms);
    for (size_t i = 0; i < count; i++)
        lsp_describe_form(markup, &forms[i]);
}

/* A line taken apart. */
struct parts {
    struct text code, comment;
    struct token first; /* if there is code */
};

static struct text cut_short(struct text text)
{
    return text_slice(text, 0, utf16_offset(text, MAX_SHOWN_CHARACTERS));
}

static struct parts parts_of(const struct source_file *file, uint32_t line)
{
    struct lexer lexer = {text_slice(source_line(file, line), 0, MAX_READ_BYTES),
                          .forgiving = true};
    struct parts parts = {0};
    for (struct token token; lexer_next(&lexer, &token);) {
        lexer.at = token.offset + token.size; /* read on past the marks of other dialects */
        if (parts.code.size == 0)
            parts.first = token;
        parts.code = text_slice(lexer.line, parts.first.offset, token.offset + token.size);
    }
    parts.code = cut_short(parts.code);
    parts.comment = cut_short(lexer_comment(&lexer));
    return parts;
}

struct text lsp_definition_text(const struct name_definition *definition)
{
    return parts_of(definition->span.file, definition->span.line).code;
}

bool lsp_labels_data(const struct name_definition *definition)
{
    return definition->symbol && !definition->symbol->code;
}

const char *lsp_definition_kind(const struct name_definition *definition)
{
    static const char *const kinds[] = {
        [NAME_LABEL] = "label",
        [NAME_MACRO] = "macro",
        [NAME_PARAMETER] = "parameter",
        [NAME_EQV] = ".eqv name",
    };
    if (definition->symbol && definition->symbol->global)
        return "global label";
    if (definition->kind == NAME_EQV && !text_starts_with(lsp_definition_text(definition), "."))
        return "constant";
    return kinds[definition->kind];
}

/* Comments */

static bool is_comment(struct parts parts)
{
    return parts.code.size == 0 && parts.comment.size > 0;
}

static bool may_come_between(struct parts parts)
{
    struct line line = {&parts.first, parts.code.size > 0};
    if (line.count == 0)
        return parts.comment.size == 0;
    return line_opens_with(line, DIRECTIVE_GLOBL) || line_opens_with(line, DIRECTIVE_TEXT);
}

/* The line after the comment that heads a definition, if there is such a comment. */
static uint32_t header_end(const struct name_definition *definition)
{
    struct span span = definition->span;
    bool is_routine = definition->kind != NAME_EQV && !lsp_labels_data(definition);
    uint32_t end = span.line;
    while (is_routine && end > 1 && span.line - end < MAX_LINES_BETWEEN &&
           may_come_between(parts_of(span.file, end - 1)))
        end--;
    return end;
}

/* Leaves out the marks, and lines that are only a rule. */
static void add_comment_line(struct buffer *out, struct text comment)
{
    bool has_words = false;
    for (size_t i = 0; i < comment.size; i++)
        has_words |= text_is_word_byte(comment.data[i]);
    while (text_starts_with(comment, "#"))
        comment = text_from(comment, 1);
    if (text_starts_with(comment, " "))
        comment = text_from(comment, 1);
    if (has_words) {
        buffer_add_text(out, comment);
        buffer_add_char(out, '\n');
    }
}

static void add_comments(struct buffer *out, const struct name_definition *definition)
{
    const struct source_file *file = definition->span.file;
    uint32_t end = header_end(definition);
    uint32_t first = end;
    while (first > 1 && end - first < MAX_COMMENT_LINES && is_comment(parts_of(file, first - 1)))
        first--;
    for (uint32_t line = first; line < end; line++)
        add_comment_line(out, parts_of(file, line).comment);
    add_comment_line(out, parts_of(file, definition->span.line).comment);
}

void lsp_describe_definition(struct lsp_markup *markup, const struct name_definition *definition)
{
    struct buffer comments = {0};
    add_comments(&comments, definition);
    lsp_markup_code(markup, lsp_definition_text(definition));
    if (comments.size > 0)
        lsp_markup_verbatim(markup, buffer_text(&comments));
    buffer_free(&comments);
}

size_t lsp_macro_parameters(const struct name_definition *macro, struct text parameters[],
                            size_t most)
{
    struct span span = macro->span;
    struct lexer lexer = {source_line(span.file, span.line), true, span.offset + span.size};
    size_t count = 0;
    for (struct token token; count < most && lexer_next(&lexer, &token);) {
        if (token.kind != TOKEN_OPEN && token.kind != TOKEN_CLOSE)
            parameters[count++] = token_text(&token);
    }
    return count;
}
