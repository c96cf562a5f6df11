#include "protocol/lsp/cursor.h"

#include "source/lexer.h"

static bool is_quoted(const struct token *token)
{
    return token->data[0] == '"' || token->data[0] == '\'';
}

static bool is_word(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_COLON:
    case TOKEN_OPEN:
    case TOKEN_CLOSE:
    case TOKEN_OPERATOR:
    case TOKEN_EQUALS:
    case TOKEN_SEMICOLON:
        return false;
    case TOKEN_BAD:
        return text_is(token_text(token), "%"); /* the start of a parameter */
    default:
        return !is_quoted(token);
    }
}

/* How far a line has been read. */
struct reading {
    struct lsp_cursor *cursor;
    size_t tokens; /* of the statement */
    size_t operands;
    enum token_kind previous;
};

static bool is_infix(enum token_kind kind)
{
    return kind == TOKEN_PLUS || kind == TOKEN_OPERATOR || kind == TOKEN_EQUALS;
}

/* A macro's arguments may be in brackets, but an instruction's bracket belongs to an address. */
static bool starts_operand(const struct reading *reading, const struct token *token)
{
    bool is_instruction = reading->cursor->form_count > 0;
    if (token->kind == TOKEN_OPEN)
        return is_instruction && !token->glued;
    if (is_infix(reading->previous) || (reading->previous == TOKEN_OPEN && is_instruction))
        return false;
    return is_word(token) || is_quoted(token);
}

static void pass(struct reading *reading, const struct token *token)
{
    struct lsp_cursor *cursor = reading->cursor;
    if ((token->kind == TOKEN_COLON && reading->tokens == 1) || token->kind == TOKEN_SEMICOLON) {
        cursor->operation = (struct token){0}; /* that was a label, or another statement */
        cursor->form_count = 0;
        *reading = (struct reading){cursor};
        return;
    }
    if (reading->tokens++ == 0) {
        cursor->operation = *token;
        cursor->form_count = language_forms(cursor->dialect, token_text(token), cursor->forms);
    } else if (starts_operand(reading, token)) {
        if (reading->operands < LANGUAGE_MOST_OPERANDS)
            cursor->operands[reading->operands] = *token;
        reading->operands++;
    }
    reading->previous = token->kind;
}

/* Whether a token that starts before `offset` makes that place no code. */
static bool hides(const struct token *token, uint32_t offset)
{
    bool unclosed = token->kind == TOKEN_STRING && token->value;
    return token->kind == TOKEN_BAD || unclosed || offset < token->offset + token->size;
}

struct lsp_cursor lsp_cursor_at(const struct dialect *dialect, struct span place)
{
    struct lsp_cursor cursor = {dialect, .in_code = true, .word = place};
    struct reading reading = {&cursor};
    struct lexer lexer = {source_line(place.file, place.line), .forgiving = true,
                          .dialect = dialect};
    struct token token;
    bool more;
    while ((more = lexer_next(&lexer, &token)) && token.offset <= place.offset) {
        if (is_word(&token) && place.offset <= token.offset + token.size) {
            cursor.token = token;
            cursor.word.offset = token.offset;
            cursor.word.size = token.size;
            more = lexer_next(&lexer, &token);
            break;
        }
        if (token.offset == place.offset)
            break;
        cursor.in_code &= !hides(&token, place.offset);
        pass(&reading, &token);
    }
    cursor.ends_statement = !more;
    if (!more && lexer_comment(&lexer).size > 0 && lexer.at < place.offset)
        cursor.in_code = false;

    cursor.in_brackets = reading.previous == TOKEN_OPEN && cursor.form_count > 0;
    cursor.after_sign = is_infix(reading.previous) || reading.previous == TOKEN_MINUS;
    cursor.operand = reading.operands;
    if (cursor.operand > 0 && (cursor.in_brackets || is_infix(reading.previous)))
        cursor.operand--;
    return cursor;
}

unsigned lsp_cursor_takes(const struct lsp_cursor *cursor)
{
    if (cursor->in_brackets)
        return LANGUAGE_GENERAL;
    if (cursor->after_sign)
        return LANGUAGE_CONSTANT;
    unsigned takes = 0;
    for (size_t i = 0; i < cursor->form_count; i++) {
        if (cursor->operand < cursor->forms[i].operand_count)
            takes |= cursor->forms[i].operands[cursor->operand].takes;
    }
    return takes;
}

/* The directive of a line, or DIRECTIVE_COUNT. */
static enum directive directive_on(const struct dialect *dialect, const struct source_file *file,
                                   uint32_t line)
{
    struct lexer lexer = {source_line(file, line), .forgiving = true, .dialect = dialect};
    for (struct token token; lexer_next(&lexer, &token);) {
        if (token.kind == TOKEN_DIRECTIVE)
            return (enum directive)token.value;
    }
    return DIRECTIVE_COUNT;
}

bool lsp_is_among_data(const struct dialect *dialect, struct span place)
{
    bool in_macro = false; /* one that ends above the place */
    for (uint32_t line = place.line - 1; line > 0; line--) {
        enum directive directive = directive_on(dialect, place.file, line);
        if (in_macro || directive == DIRECTIVE_END_MACRO)
            in_macro = directive != DIRECTIVE_MACRO;
        else if (directive == DIRECTIVE_DATA || directive == DIRECTIVE_KDATA ||
                 directive == DIRECTIVE_RDATA || directive == DIRECTIVE_SDATA)
            return true;
        else if (directive == DIRECTIVE_TEXT || directive == DIRECTIVE_KTEXT ||
                 directive == DIRECTIVE_MACRO || directive == DIRECTIVE_INCLUDE)
            return false;
    }
    return false;
}
