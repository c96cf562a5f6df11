#include "source/lexer.h"

#include "isa/registers.h"
#include "source/number.h"
#include "support/utf8.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    DOS_END_OF_FILE = 0x1a,
};

enum character_class {
    NAME_CHARACTER = 'a',
    SEPARATOR = ',',
    DELIMITER = ':', /* ends a word too, but means something itself */
};

// clang-format off
static const char classes[256] =
    /* The control characters, of which only tab has a class. */
    ".........,......................"
  /*  !"#$%&'()*+,-./0123456789:;<=>? */
    ",.::a..:::.:,:a.aaaaaaaaaa::...."
  /* @ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_ */
    ".aaaaaaaaaaaaaaaaaaaaaaaaaa....a"
  /* `abcdefghijklmnopqrstuvwxyz{|}~  */
    ".aaaaaaaaaaaaaaaaaaaaaaaaaa.....";
// clang-format on

static bool is_a(enum character_class class, char c)
{
    return classes[(unsigned char)c] == (char)class;
}

/* The first index from `at` on whose character is not of that class. */
static size_t skip_class(struct text text, size_t at, enum character_class class)
{
    while (at < text.size && is_a(class, text.data[at]))
        at++;
    return at;
}

/* Beyond ASCII, everything is a letter but the blocks of punctuation and symbols. */
static bool is_letter(uint32_t code)
{
    if (code < 0xc0)
        return code == 0xaa || code == 0xb5 || code == 0xba;
    return code != 0xd7 && code != 0xf7 && !(code >= 0x2000 && code <= 0x2bff) &&
           !(code >= 0x3000 && code <= 0x3004) && !(code >= 0x3008 && code <= 0x3020) &&
           !(code >= 0xe000 && code <= 0xf8ff) && !(code >= 0xfe00 && code <= 0xfe6f) &&
           !(code >= 0xfeff && code <= 0xff20) && code < 0xffe0;
}

bool lexer_is_odd_space(uint32_t code)
{
    return code == '\f' || code == '\v' || code == DOS_END_OF_FILE || code == 0xa0 ||
           (code >= 0x2000 && code <= 0x200f) || code == 0x2028 || code == 0x2029 ||
           code == 0x202f || code == 0x205f || code == 0x2060 || code == 0x3000 ||
           code == BYTE_ORDER_MARK;
}

int lexer_escape(char c)
{
    static const char letters[] = "ntrbf0\\'\"";
    static const char meanings[] = "\n\t\r\b\f\0\\'\"";
    const char *found = c ? strchr(letters, c) : NULL;
    return found ? meanings[found - letters] : -1;
}

static const struct dialect *dialect_of(const struct lexer *lexer)
{
    return lexer->dialect ? lexer->dialect : &dialects[DIALECT_MARS];
}

static struct text rest_from(const struct lexer *lexer, size_t at)
{
    return (struct text){lexer->line.data + at, lexer->line.size - at};
}

/* The size of the unusual whitespace at `at`, or 0. */
static size_t odd_space_at(const struct lexer *lexer, size_t at)
{
    unsigned char first = (unsigned char)lexer->line.data[at];
    if (first >= ' ' && first < 0x80)
        return 0;
    uint32_t code = 0;
    size_t size = utf8_decode(rest_from(lexer, at), &code);
    bool skipped =
        lexer->forgiving ? lexer_is_odd_space(code) : code == '\f' || code == BYTE_ORDER_MARK;
    return skipped ? size : 0;
}

static void skip_whitespace(struct lexer *lexer)
{
    struct text line = lexer->line;
    size_t at = skip_class(line, lexer->at, SEPARATOR);
    while (at < line.size && !is_a(NAME_CHARACTER, line.data[at])) {
        size_t size = odd_space_at(lexer, at);
        if (size == 0)
            break;
        if (lexer->odd_space.size == 0)
            lexer->odd_space = (struct text){line.data + at, size};
        at = skip_class(line, at + size, SEPARATOR);
    }
    lexer->at = at;
}

size_t lexer_string_end(struct text text)
{
    size_t at = 0;
    while (at < text.size && text.data[at] != '"')
        at += text.data[at] == '\\' ? 2 : 1;
    return at < text.size ? at + 1 : 0;
}

/* Each scan_ function is given a token that starts where it should, and returns its size. */

static size_t scan_string(struct text rest, struct token *token)
{
    size_t end = lexer_string_end(text_from(rest, 1));
    token->kind = TOKEN_STRING;
    token->value = end == 0;
    return end > 0 ? 1 + end : rest.size;
}

/* Reads what stands between the quotes of a character. */
static bool read_character(struct text inside, uint32_t *code)
{
    if (inside.size == 0 || inside.data[0] != '\\')
        return inside.size > 0 && utf8_decode(inside, code) == inside.size && *code <= 0xffff;
    if (inside.size == 2) {
        *code = (uint32_t)lexer_escape(inside.data[1]);
        return lexer_escape(inside.data[1]) >= 0;
    }
    *code = 0;
    for (size_t i = 1; i < inside.size; i++) {
        if (inside.data[i] < '0' || inside.data[i] > '7')
            return false;
        *code = *code * 8 + (uint32_t)(inside.data[i] - '0');
    }
    return inside.size == 4 && *code <= 0xff;
}

static size_t scan_character(struct lexer *lexer, struct text rest, struct token *token)
{
    size_t at = 1;
    while (at < rest.size && rest.data[at] != '\'')
        at += rest.data[at] == '\\' ? 2 : 1;
    if (at < rest.size && read_character((struct text){rest.data + 1, at - 1}, &token->value)) {
        token->kind = TOKEN_INTEGER;
        lexer->beyond_ascii |= (rest.data[1] & 0x80) != 0;
    } else {
        token->kind = TOKEN_BAD;
        token->value = 0;
    }
    return at < rest.size ? at + 1 : rest.size;
}

static void classify_number(const struct dialect *dialect, struct text word, struct token *token)
{
    enum integer_spelling spelling = number_integer_in(dialect, word, &token->value);
    token->kind = spelling == INTEGER_FITS || spelling == INTEGER_WRAPS ? TOKEN_INTEGER
                  : number_is_real(word)                                ? TOKEN_REAL
                                                                        : TOKEN_BAD;
}

/* The general register that a dialect has this further name for, or REG_NONE. */
static enum reg find_alias(const struct dialect *dialect, struct text name)
{
    static const struct {
        const char *name;
        enum reg reg;
        unsigned dialects;
    } aliases[] = {
        {"$s8", REG_FP, IN_SPIM | IN_MIPSY},
        {"$kt0", REG_K0, IN_SPIM},
        {"$kt1", REG_K1, IN_SPIM},
    };
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (dialect_in(dialect, aliases[i].dialects) && text_is(name, aliases[i].name))
            return aliases[i].reg;
    }
    return REG_NONE;
}

/* MARS reads a register's number as any integer, so $010 is 8, and takes no digits at all for 0. */
static void classify_register(const struct dialect *dialect, struct text word, struct token *token)
{
    size_t prefix = word.size > 1 && word.data[1] == 'f' ? 2 : 1;
    struct text digits = {word.data + prefix, word.size - prefix};
    uint32_t number = 0;
    if (digits.size > 0 && !is_digit(digits.data[0])) {
        enum reg reg = reg_parse(word);
        if (reg == REG_NONE)
            reg = find_alias(dialect, word);
        if (reg != REG_NONE) {
            token->kind = TOKEN_REGISTER;
            token->value = reg;
        }
    } else if (digits.size == 0 ||
               (number_integer(digits, &number) == INTEGER_FITS && number < 32)) {
        token->kind = prefix == 1 ? TOKEN_REGISTER : TOKEN_FLOAT_REGISTER;
        token->value = number;
    }
}

static void classify_word(const struct dialect *dialect, struct text word, struct token *token)
{
    char first = word.data[0];
    token->kind = TOKEN_NAME;
    if (first == '$') {
        classify_register(dialect, word, token);
    } else if (is_digit(first)) {
        classify_number(dialect, word, token);
    } else if (first == '.' && directive_find(dialect, word) != DIRECTIVE_COUNT) {
        token->kind = TOKEN_DIRECTIVE;
        token->value = directive_find(dialect, word);
    } else if ((first == '.' || first == 'N' || first == 'I') && number_is_real(word)) {
        if (first == '.' || !dialect->no_named_reals)
            token->kind = TOKEN_REAL;
    }
}

/* Whether the sign at `at` is that of an exponent, as in 1e-3. */
static bool is_exponent_sign(struct text rest, size_t at)
{
    return (rest.data[at] == '+' || rest.data[at] == '-') && at + 1 < rest.size &&
           ascii_lower(rest.data[at - 1]) == 'e' && is_digit(rest.data[at + 1]) &&
           number_is_real((struct text){rest.data, at + 2});
}

/* The size of the operator or other mark that opens `rest`, if the dialect has it; else 0. */
static size_t mark_size(const struct dialect *dialect, struct text rest)
{
    if (rest.data[0] == ';')
        return dialect->semicolons;
    if (!dialect->expressions || text_starts_with(rest, "//") || text_starts_with(rest, "/*"))
        return 0;
    if (text_starts_with(rest, "<<") || text_starts_with(rest, ">>"))
        return 2;
    return rest.data[0] && strchr("*/%&|^~=", rest.data[0]);
}

/* The size of `word` without a register that ends it, as one does jr$ra. */
static size_t size_before_register(const struct dialect *dialect, struct text word)
{
    const char *dollar = memchr(word.data, '$', word.size);
    if (!dollar || dollar == word.data || dollar == word.data + word.size - 1)
        return word.size;
    size_t size = (size_t)(dollar - word.data);
    struct token end = {.kind = TOKEN_NAME};
    classify_register(dialect, text_from(word, size), &end);
    return end.kind == TOKEN_NAME ? word.size : size;
}

static size_t scan_word(struct lexer *lexer, struct text rest, struct token *token)
{
    bool parameter = rest.data[0] == '%';
    size_t wrong = SIZE_MAX;
    size_t at = parameter;
    while ((at = skip_class(rest, at, NAME_CHARACTER)) < rest.size) {
        if (at > 0 && is_exponent_sign(rest, at)) {
            at++;
            continue;
        }
        if (at > 0 && (is_a(SEPARATOR, rest.data[at]) || is_a(DELIMITER, rest.data[at]) ||
                       odd_space_at(lexer, lexer->at + at)))
            break;
        struct text after = {rest.data + at, rest.size - at};
        if (at > 0 && (text_starts_with(after, "//") || text_starts_with(after, "/*") ||
                       (wrong == SIZE_MAX && mark_size(dialect_of(lexer), after) > 0)))
            break;
        if (is_letter(utf8_next(&after)))
            lexer->beyond_ascii = true;
        else if (wrong == SIZE_MAX)
            wrong = at;
        at = rest.size - after.size;
    }

    if (parameter) {
        token->kind = at > 1 ? TOKEN_PARAMETER : TOKEN_BAD;
    } else if (wrong != SIZE_MAX) {
        token->kind = TOKEN_BAD;
        token->value = (uint32_t)wrong;
    } else {
        if (dialect_of(lexer)->glued_registers)
            at = size_before_register(dialect_of(lexer), (struct text){rest.data, at});
        classify_word(dialect_of(lexer), (struct text){rest.data, at}, token);
    }
    return at;
}

/* A % before a name marks a macro's parameter, unless it touches a value too, as in N%SIZE. */
static bool opens_parameter(struct text rest, const struct token *token)
{
    if (rest.size < 2 || rest.data[0] != '%' || !is_a(NAME_CHARACTER, rest.data[1]) ||
        is_digit(rest.data[1]))
        return false;
    return !token->glued || !(is_a(NAME_CHARACTER, rest.data[-1]) || rest.data[-1] == ')');
}

static size_t scan_mark_or_word(struct lexer *lexer, struct text rest, struct token *token)
{
    char first = rest.data[0];
    size_t size = is_a(NAME_CHARACTER, first) ? 0 : mark_size(dialect_of(lexer), rest);
    if (size == 0 || opens_parameter(rest, token))
        return scan_word(lexer, rest, token);
    token->kind = TOKEN_OPERATOR;
    token->value = (uint32_t)first;
    if (first == ';')
        token->kind = TOKEN_SEMICOLON;
    else if (first == '=')
        token->kind = TOKEN_EQUALS;
    return size;
}

static size_t scan(struct lexer *lexer, struct text rest, struct token *token)
{
    switch (rest.data[0]) {
    case '"':
        return scan_string(rest, token);
    case '\'':
        return scan_character(lexer, rest, token);
    case '+':
        token->kind = TOKEN_PLUS;
        return 1;
    case '-':
        token->kind = TOKEN_MINUS;
        return 1;
    case ':':
        token->kind = TOKEN_COLON;
        return 1;
    case '(':
        token->kind = TOKEN_OPEN;
        return 1;
    case ')':
        token->kind = TOKEN_CLOSE;
        return 1;
    default:
        return scan_mark_or_word(lexer, rest, token);
    }
}

static uint16_t width_of(size_t size)
{
    return size < UINT16_MAX ? (uint16_t)size : UINT16_MAX;
}

bool lexer_next(struct lexer *lexer, struct token *token)
{
    size_t before = lexer->at;
    skip_whitespace(lexer);
    struct text rest = rest_from(lexer, lexer->at);
    if (rest.size == 0 || rest.data[0] == '#')
        return false;

    *token = (struct token){rest.data, .offset = (uint32_t)lexer->at,
                            .glued = before > 0 && before == lexer->at};
    if (dialect_of(lexer)->expressions)
        token->after_comma = memchr(lexer->line.data + before, ',', lexer->at - before) != NULL;
    size_t size = scan(lexer, rest, token);
    token->size = (uint32_t)size;
    token->width = width_of(size);
    lexer->at += token->kind == TOKEN_BAD ? rest.size : size;
    return true;
}

/* After a name, "+4" is always an offset. "-4" is arithmetic only if it touches the name. */
static bool belongs_to_number(struct line line, size_t index, const struct token *previous)
{
    const struct token *sign = &line.tokens[index];
    if ((sign->kind != TOKEN_PLUS && sign->kind != TOKEN_MINUS) ||
        !(line_has(line, index + 1, TOKEN_INTEGER) || line_has(line, index + 1, TOKEN_REAL)))
        return false;
    const struct token *number = sign + 1;
    char first = number->data[0];
    bool written_character = first == '\'' && sign->data + 1 == number->data;
    if (!number->glued || written_character || first == '+' || first == '-')
        return false;
    return !previous || previous->kind != TOKEN_NAME || (sign->kind == TOKEN_MINUS && !sign->glued);
}

static bool join(const struct dialect *dialect, struct token *sign, const struct token *number,
                 struct arena *arena)
{
    /* A character that replaced a name has become its code, in decimal. */
    char code[16];
    struct text digits = token_text(number);
    if (digits.data[0] == '\'')
        digits =
            (struct text){code, (size_t)snprintf(code, sizeof code, "%" PRIu32, number->value)};
    if (sign->data + 1 != digits.data) {
        char *text = arena_alloc(arena, digits.size + 1);
        if (!text)
            return false;
        text[0] = sign->data[0];
        memcpy(text + 1, digits.data, digits.size);
        sign->data = text;
    }
    sign->size = (uint32_t)digits.size + 1;
    sign->width = width_of(number->offset + number->width - sign->offset);
    classify_number(dialect, token_text(sign), sign);

    /* Hex that is too large only with its sign is left for the statement to refuse. */
    if (sign->kind == TOKEN_BAD)
        sign->kind = TOKEN_REAL;
    return true;
}

bool lexer_join_signs(const struct dialect *dialect, struct line *line, struct arena *arena)
{
    size_t kept = 0;
    for (size_t i = 0; i < line->count; i++, kept++) {
        bool joins = belongs_to_number(*line, i, kept > 0 ? &line->tokens[kept - 1] : NULL);
        if (kept != i)
            line->tokens[kept] = line->tokens[i];
        if (joins && !join(dialect, &line->tokens[kept], &line->tokens[++i], arena))
            return false;
    }
    line->count = kept;
    return true;
}
