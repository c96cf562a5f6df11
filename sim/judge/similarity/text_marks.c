#include "judge/similarity/text_marks.h"

#include "source/lexer.h"

enum {
    STATEMENTS_IN_FEATURE = 4,
    NUMBERS_IN_FEATURE = 8,
    TABLE_SAMPLING = 4, /* one in this many stretches of a table is kept, chosen by its hash */
    SHORTEST_STRING = 8,
    SHORTEST_COMMENT = 12, /* both in letters and digits */
};

/* The latest few hashes of a sequence. */
struct window {
    struct mark latest[NUMBERS_IN_FEATURE];
    size_t count;
};

struct scan {
    struct marks *marks;
    const struct dialect *dialect;
    struct window statements, numbers;
    uint32_t line;
};

/* Appends to the sequence. True if it has `size` hashes, and then `*all` stands for the last ones.
 */
static bool slide(struct window *window, struct mark next, size_t size, struct mark *all)
{
    window->latest[window->count++ % size] = next;
    if (window->count < size)
        return false;
    *all = (struct mark){0, window->latest[(window->count + size / 2) % size].line};
    for (size_t i = 0; i < size; i++)
        all->hash = hash_mix(all->hash, window->latest[(window->count + i) % size].hash);
    return true;
}

/* Marks the letters and digits of a text, in any case, if there are enough. */
static void add_words(struct scan *scan, enum feature_kind kind, struct text text, size_t fewest)
{
    uint64_t hash = 0;
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text_is_word_byte(text.data[i])) {
            hash = hash * 1000003 + (uint8_t)ascii_lower(text.data[i]);
            count++;
        }
    }
    if (count >= fewest)
        marks_add(scan->marks, kind, hash, scan->line);
}

static void add_datum(struct scan *scan, const struct token *token)
{
    if (token->kind == TOKEN_STRING)
        add_words(scan, FEATURE_DATA, token_text(token), SHORTEST_STRING);
    if (token->kind != TOKEN_INTEGER && token->kind != TOKEN_REAL)
        return;
    struct mark number = {token->value, scan->line}, stretch;
    if (token->kind == TOKEN_REAL)
        number.hash = text_hash(TEXT_HASH_START, token_text(token));
    if (slide(&scan->numbers, number, NUMBERS_IN_FEATURE, &stretch) &&
        stretch.hash % TABLE_SAMPLING == 0)
        marks_add(scan->marks, FEATURE_DATA, stretch.hash, stretch.line);
}

/* What renaming leaves of a token. */
static uint64_t fold_token(uint64_t hash, const struct token *token, bool is_mnemonic)
{
    if (token->kind == TOKEN_INTEGER)
        return hash_mix(hash_mix(hash, TOKEN_INTEGER), token->value);
    if (!is_mnemonic)
        return hash_mix(hash, token->kind);
    for (size_t i = 0; i < token->size; i++)
        hash = hash_mix(hash, (uint8_t)ascii_lower(token->data[i]));
    return hash;
}

/* Moves past the statement's label, if it has one. */
static bool skip_label(struct lexer *lexer)
{
    struct lexer after = *lexer;
    struct token name, colon;
    if (!lexer_next(&after, &name) || name.kind != TOKEN_NAME || !lexer_next(&after, &colon) ||
        colon.kind != TOKEN_COLON)
        return false;
    *lexer = after;
    return true;
}

/* Reads through a semicolon or to the end of the line, and returns `spelling` with that added. */
static uint64_t scan_statement(struct scan *scan, struct lexer *lexer, uint64_t spelling)
{
    size_t start = lexer->at;
    if (skip_label(lexer)) {
        spelling = text_hash(spelling, text_trim(text_slice(lexer->line, start, lexer->at)));
        scan->numbers.count = 0;
    }
    struct mark statement = {0, scan->line}, statements;
    bool is_code = false, is_include = false;
    size_t count = 0;
    for (struct token token; lexer_next(lexer, &token) && token.kind != TOKEN_SEMICOLON; count++) {
        if (count == 0) {
            is_code = token.kind == TOKEN_NAME;
            is_include = token.kind == TOKEN_DIRECTIVE && token.value == DIRECTIVE_INCLUDE;
        }
        if (token.kind == TOKEN_EQUALS) /* it opened with a constant's name, not a mnemonic */
            is_code = false;
        spelling = text_hash(spelling, token_text(&token));
        if (is_code)
            statement.hash = fold_token(statement.hash, &token, count == 0);
        if (!is_include && (!is_code || token.kind == TOKEN_STRING))
            add_datum(scan, &token);
    }
    if (is_code && slide(&scan->statements, statement, STATEMENTS_IN_FEATURE, &statements))
        marks_add(scan->marks, FEATURE_TOKENS, statements.hash, statements.line);
    return spelling;
}

static bool has_more_tokens(struct lexer lexer)
{
    struct token token;
    return lexer_next(&lexer, &token);
}

/* Returns the line's spelling. */
static uint64_t scan_line(struct scan *scan, struct text line)
{
    struct lexer lexer = {line, .forgiving = true, .dialect = scan->dialect};
    uint64_t spelling = 0;
    do
        spelling = scan_statement(scan, &lexer, spelling);
    while (has_more_tokens(lexer));
    add_words(scan, FEATURE_COMMENTS, lexer_comment(&lexer), SHORTEST_COMMENT);
    return spelling;
}

/* It does not matter what ends the lines. */
static uint64_t hash_lines(const struct source_file *source)
{
    uint64_t hash = TEXT_HASH_START;
    uint32_t last = source->line_count;
    while (last > 0 && source_line(source, last).size == 0)
        last--;
    for (uint32_t number = 1; number <= last; number++)
        hash = text_hash(hash, source_line(source, number));
    return hash;
}

void text_marks_add(struct marks *marks, const struct own_file *file, const struct dialect *dialect,
                    uint64_t spellings[])
{
    struct scan scan = {marks, dialect};
    for (uint32_t i = 0; i < file->source->line_count; i++) {
        scan.line = file->first_line + i;
        spellings[scan.line] = scan_line(&scan, source_line(file->source, i + 1));
    }
    if (file->source->line_count > 0 && !file->cut)
        marks_add(marks, FEATURE_FILES, hash_lines(file->source), file->first_line);
}
