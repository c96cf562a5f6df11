#include "source/token.h"

const struct directive_info directive_infos[DIRECTIVE_COUNT] = {
#define DIRECTIVE(id, ...) [DIRECTIVE_##id] = {__VA_ARGS__},
#include "source/directives.def"
#undef DIRECTIVE
};

enum directive directive_find(const struct dialect *dialect, struct text name)
{
    if (name.size < 2)
        return DIRECTIVE_COUNT;
    for (enum directive directive = 0; directive < DIRECTIVE_COUNT; directive++) {
        const char *known = directive_infos[directive].name;
        if (known[1] == ascii_lower(name.data[1]) && text_equal_nocase(name, text_of(known)) &&
            dialect_in(dialect, directive_infos[directive].dialects))
            return directive;
    }
    return DIRECTIVE_COUNT;
}

bool line_has_arguments(struct line line)
{
    for (size_t i = 0; line.expansion && i < line.count; i++) {
        struct text written = span_text(token_span(line, i));
        if ((text_starts_with(written, "%") || text_starts_with(written, "$")) &&
            !line_is_written(line, i))
            return true;
    }
    return false;
}

bool line_contains(struct line line, enum token_kind kind)
{
    for (size_t i = 0; i < line.count; i++) {
        if (line.tokens[i].kind == kind)
            return true;
    }
    return false;
}

const char *token_description(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_NAME:
        return "a name";
    case TOKEN_DIRECTIVE:
        return "a directive";
    case TOKEN_REGISTER:
        return "a general register";
    case TOKEN_FLOAT_REGISTER:
        return "a floating-point register";
    case TOKEN_INTEGER:
        return "an integer";
    case TOKEN_REAL:
        return "a real number";
    case TOKEN_STRING:
        return "a string";
    case TOKEN_PARAMETER:
        return "a macro parameter";
    default:
        return "punctuation";
    }
}
