#include "formats/line_parts.h"

#include "source/lexer.h"

enum {
    TOKENS_KEPT = 4 /* a label, its colon, an operation and the start of an operand */
};

static enum line_role role_of_directive(enum directive directive)
{
    switch (directive) {
    case DIRECTIVE_TEXT:
    case DIRECTIVE_DATA:
    case DIRECTIVE_KTEXT:
    case DIRECTIVE_KDATA:
    case DIRECTIVE_RDATA:
    case DIRECTIVE_SDATA:
        return LINE_SECTION;
    case DIRECTIVE_MACRO:
    case DIRECTIVE_END_MACRO:
    case DIRECTIVE_INCLUDE:
        return LINE_OUTER;
    case DIRECTIVE_EQV:
        return LINE_EQV;
    case DIRECTIVE_GLOBL:
    case DIRECTIVE_EXTERN:
    case DIRECTIVE_SET:
    case DIRECTIVE_LAB:
        return LINE_CODE;
    default:
        return directive_is_note(directive) ? LINE_CODE : LINE_DATA;
    }
}

/* A name under a list of values is taken for one more, unless the line looks like code. */
static enum line_role role_of(struct line statement, bool in_list)
{
    if (statement.count == 0)
        return LINE_LABEL;
    if (line_defines_constant(statement))
        return LINE_CONSTANT;
    const struct token *first = statement.tokens;
    if (first->kind == TOKEN_DIRECTIVE)
        return role_of_directive(first->value);
    if (first->kind != TOKEN_NAME && first->kind != TOKEN_PARAMETER)
        return LINE_VALUES;
    bool like_code = first->data[0] == '.' || line_contains(statement, TOKEN_REGISTER) ||
                     line_contains(statement, TOKEN_FLOAT_REGISTER) ||
                     line_contains(statement, TOKEN_OPEN);
    return in_list && !like_code ? LINE_VALUES : LINE_CODE;
}

/* Reads the whole line, and keeps its first tokens. False if it is unreadable. */
static bool read_opening(struct lexer *lexer, struct line *opening, bool *opens_string)
{
    for (struct token token; lexer_next(lexer, &token);) {
        *opens_string = token.kind == TOKEN_STRING && token.value;
        if (token.kind == TOKEN_BAD || *opens_string)
            return false;
        if (opening->count < TOKENS_KEPT)
            opening->tokens[opening->count++] = token;
    }
    return lexer->odd_space.size == 0;
}

struct line_parts line_parts_of(const struct dialect *dialect, struct text line, bool in_list)
{
    struct lexer lexer = {line, .dialect = dialect};
    struct token tokens[TOKENS_KEPT];
    struct line opening = {tokens};
    bool opens_string = false;
    if (!read_opening(&lexer, &opening, &opens_string) ||
        text_starts_with(text_trim_blanks(line), ","))
        return (struct line_parts){LINE_UNREADABLE, .opens_string = opens_string};

    struct line_parts parts = {.comment = text_trim_blanks(lexer_comment(&lexer))};
    if (opening.count == 0) {
        parts.role = parts.comment.size > 0 ? LINE_COMMENT : LINE_BLANK;
        return parts;
    }

    size_t code_end = lexer.at;
    size_t at = 0;
    if (line_has(opening, 1, TOKEN_COLON) &&
        (tokens[0].kind == TOKEN_NAME || tokens[0].kind == TOKEN_PARAMETER)) {
        opening = line_after(opening, 2);
        at = opening.count > 0 ? opening.tokens[0].offset : code_end;
        parts.label = text_trim_blanks(text_slice(line, 0, at));
    }
    parts.role = role_of(opening, in_list);
    if (opening.count > 0 && parts.role != LINE_VALUES) {
        size_t end = opening.count > 1 ? opening.tokens[1].offset : code_end;
        parts.operation = text_trim_blanks(text_slice(line, at, end));
        at = end;
    }
    parts.operands = text_trim_blanks(text_slice(line, at, code_end));
    return parts;
}
