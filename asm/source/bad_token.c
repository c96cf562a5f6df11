#include "source/bad_token.h"

#include "diagnostics/fix.h"
#include "source/lexer.h"
#include "source/number.h"
#include "source/token_fixes.h"
#include "support/utf8.h"

#include <inttypes.h>

struct diagnostic *report_arithmetic(struct reporter *reporter, struct span span)
{
    struct diagnostic *error = report_error(reporter, CODE_ARITHMETIC, span,
                                            "the assembler does no arithmetic in operands");
    REPORT_HELP(reporter, error, "write the result as a number, or work it out with instructions");
    return error;
}

static void report_comment(struct source *source, struct line line, struct text mark, uint32_t last)
{
    struct reporter *reporter = source->reporter;
    struct diagnostic *error =
        report_error(reporter, CODE_COMMENT_STYLE, token_span(line, line.count - 1),
                     "'%.*s' does not start a comment", TEXT_ARG(mark));
    REPORT_HELP(reporter, error, "a comment starts with '#' and runs to the end of the line");
    if (mark.data[0] == ';' && line.count == 2 && line.tokens[0].kind == TOKEN_NAME &&
        line.tokens[0].offset == 0 && line.tokens[1].glued)
        REPORT_HELP(reporter, error, "a label ends with ':'");
    if (text_is(mark, "/*"))
        token_fix_block_comment(source, error, line, last);
    else
        token_fix_line_comment(source, error, line);
}

static struct diagnostic *report_character(struct reporter *reporter, struct span span,
                                           struct text word)
{
    bool closed = word.size > 1 && word.data[word.size - 1] == '\'';
    bool escape = word.size > 1 && word.data[1] == '\\';
    struct diagnostic *error =
        report_error(reporter, CODE_BAD_CHARACTER, span, "%s",
                     !closed  ? "this character has no closing quote"
                     : escape ? "this is not an escape that a character can have"
                              : "single quotes hold exactly one character");
    if (escape)
        REPORT_HELP(reporter, error,
                    "the escapes are \\n \\t \\r \\b \\f \\0 \\\\ \\' \\\" and "
                    "three octal digits, as in '\\033'");
    else
        REPORT_HELP(reporter, error, "a character is written 'a', and a string \"abc\"");
    return error;
}

/* Reads digits that are all 0 or 1, at most 32 of them, perhaps grouped with underscores. */
static bool read_binary(struct text digits, uint32_t *value)
{
    *value = 0;
    size_t bits = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] == '_')
            continue;
        if (digits.data[i] != '0' && digits.data[i] != '1')
            return false;
        *value = *value << 1 | (uint32_t)(digits.data[i] - '0');
        bits++;
    }
    return bits > 0 && bits <= 32;
}

/* The first line that opens with `word` and a colon, or 0. */
static uint32_t find_definition(struct reporter *reporter, const struct source_file *file,
                                struct text word)
{
    for (uint32_t number = 1; number <= file->line_count && report_may_search(reporter, word.size);
         number++) {
        struct lexer lexer = {source_line(file, number)};
        struct token first;
        if (lexer_next(&lexer, &first) && text_equal(token_text(&first), word) &&
            first.offset + first.size < lexer.line.size && first.data[first.size] == ':')
            return number;
    }
    return 0;
}

/* A label that starts with a digit has one error, where it is defined. */
static bool report_label(struct reporter *reporter, struct span span, struct text word)
{
    uint32_t definition = find_definition(reporter, span.file, word);
    if (definition == span.line)
        report_error(reporter, CODE_BAD_LABEL, span, "a label cannot start with a digit");
    return definition != 0;
}

static void report_number(struct reporter *reporter, struct span span, struct text word)
{
    uint32_t value;
    struct diagnostic *error;
    if (word.size > 2 && word.data[0] == '0' && ascii_lower(word.data[1]) == 'b' &&
        read_binary((struct text){word.data + 2, word.size - 2}, &value)) {
        error = report_error(reporter, CODE_BAD_NUMBER, span, "there are no binary literals");
        REPORT_HELP(reporter, error, "write it as 0x%" PRIx32 " or %" PRIu32, value, value);
        fix_offer_change(reporter->messages, error, span, "0x%" PRIx32, value);
    } else if (number_integer(word, &value) == INTEGER_TOO_LARGE) {
        report_error(reporter, CODE_OUT_OF_RANGE, span, "%.*s has more digits than fit in 32 bits",
                     QUOTED(word));
    } else {
        error =
            report_error(reporter, CODE_BAD_NUMBER, span, "'%.*s' is not a number", QUOTED(word));
        REPORT_HELP(reporter, error,
                    "numbers look like 42, 0x2a or 4.2, and a name cannot start with a digit");
    }
}

bool is_curly_quote(uint32_t code)
{
    return (code >= 0x2018 && code <= 0x201f) || code == 0xab || code == 0xbb || code == 0xb4 ||
           code == '`' || code == 0x2032 || code == 0x2033 || code == 0xff02;
}

static bool is_dash(uint32_t code)
{
    return (code >= 0x2010 && code <= 0x2015) || code == 0x2212;
}

static void report_stray(struct source *source, struct line line, struct span span,
                         struct text character)
{
    struct reporter *reporter = source->reporter;
    uint32_t code = utf8_next(&(struct text){character.data, character.size});
    struct diagnostic *error;
    if (is_curly_quote(code)) {
        error = report_error(reporter, CODE_CURLY_QUOTES, span,
                             "%.*s is a curly quote, as word processors make", TEXT_ARG(character));
        REPORT_HELP(reporter, error,
                    "retype it as a straight quote: \" for a string, ' for a character");
        token_fix_curly_quotes(source, error, line, span);
    } else if (code > 0 && code < 0x80 && strchr("*/%<>|&^~", (int)code) &&
               !source_dialect(source)->expressions) {
        token_fix_product(source, report_arithmetic(reporter, span), line);
    } else if (lexer_is_odd_space(code)) {
        error =
            report_error(reporter, CODE_STRAY_CHARACTER, span,
                         "this is %s (U+%04" PRIX32 "), not an ordinary space",
                         code == 0xa0 ? "a non-breaking space" : "an invisible character", code);
        REPORT_HELP(reporter, error, "it comes from pasting; delete it and type a space");
        token_fix_odd_spaces(source, error, line.file);
    } else if (code == UTF8_REPLACEMENT) {
        error = report_error(reporter, CODE_STRAY_CHARACTER, span, "this character is not UTF-8");
        REPORT_HELP(reporter, error, "retype it, or save the file as UTF-8");
    } else {
        error = report_error(reporter, CODE_STRAY_CHARACTER, span,
                             "'%.*s' has no meaning outside a string or a comment",
                             code ? (int)character.size : 2, code ? character.data : "\\0");
        if (is_dash(code))
            REPORT_HELP(reporter, error, "it is a typographic dash; retype it as a minus sign");
        else if ((code == '[' || code == '{') && line_contains(line, TOKEN_DIRECTIVE))
            REPORT_HELP(reporter, error, "a list needs no brackets: .word 1, 2, 3");
        else if (code == '[' || code == ']')
            REPORT_HELP(reporter, error, "an address has round brackets, as in 4($sp)");
        else if (code == '=')
            REPORT_HELP(reporter, error, "a constant is defined like this: .eqv SIZE 10");
        else if (code > 0x80)
            REPORT_HELP(reporter, error, "it is U+%04" PRIX32 "; retype it in plain ASCII", code);

        if (is_dash(code))
            fix_offer_change(reporter->messages, error, span, "-");
        else if (code == '[' || code == '{')
            token_fix_brackets(source, error, line, span);
        else if (code == '=')
            token_fix_assignment(source, error, span);
    }
}

bool bad_token_report(struct source *source, struct line line, uint32_t last)
{
    struct reporter *reporter = source->reporter;
    const struct token *token = &line.tokens[line.count - 1];
    struct span span = token_span(line, line.count - 1);
    struct text word = token_text(token);
    if (word.data[0] == ';' || text_starts_with(word, "//") || text_starts_with(word, "/*")) {
        report_comment(source, line, (struct text){word.data, word.data[0] == ';' ? 1 : 2}, last);
        return true;
    }

    if (word.data[0] == '\'') {
        token_fix_character(source, report_character(reporter, span, word), line);
    } else if (token->value == 0 && is_digit(word.data[0])) {
        if (!report_label(reporter, span, word))
            report_number(reporter, span, word);
    } else {
        struct text rest = {word.data + token->value, word.size - token->value};
        const char *start = rest.data;
        utf8_next(&rest);
        span.offset += token->value;
        span.size = (uint32_t)(rest.data - start);
        report_stray(source, line, span, (struct text){start, span.size});
    }
    return false;
}
