#include "source/preprocess.h"

#include "source/bad_token.h"
#include "source/compiler_output.h"
#include "source/eqv.h"
#include "source/indexer.h"
#include "source/lexer.h"
#include "source/limits.h"
#include "source/token_fixes.h"
#include "support/find.h"

enum {
    TYPICAL_TOKEN_BYTES = 5
};

struct preprocessor {
    struct source *source;
    struct source_unit *unit;
    token_vec written; /* the current line before replacement */
    unsigned depth;
    bool in_macro;
};

static void add_file(struct preprocessor *pass, struct loaded_file *loaded);

static void note_what_mars_refuses(struct source *source, struct loaded_file *loaded,
                                   const struct lexer *lexer, struct span line)
{
    if (lexer->odd_space.size > 0) {
        line.offset = (uint32_t)(lexer->odd_space.data - lexer->line.data);
        line.size = (uint32_t)lexer->odd_space.size;
        struct diagnostic *note = source_note_refusal(
            source, loaded, line,
            text_is(lexer->odd_space, "\xc2\xa0") ? "non-breaking spaces" : "invisible characters",
            "replace them with ordinary spaces");
        token_fix_odd_spaces(source, note, loaded->file);
    } else if (lexer->beyond_ascii && loaded->legacy) {
        source_note_refusal(source, loaded, line, "its Windows-1252 encoding, except on Windows",
                            "save it as UTF-8");
    }
}

/* The line that closes a comment in the style of C, or else the one that opens it. */
static uint32_t find_comment_end(struct reporter *reporter, const struct source_file *file,
                                 uint32_t first)
{
    for (uint32_t number = first; number <= file->line_count; number++) {
        struct text line = source_line(file, number);
        if (!report_may_search(reporter, line.size + 1))
            break;
        if (text_has(line, "*/"))
            return number;
    }
    return first;
}

/* Lets a string that is open at the end of line `*next - 1` run on to its closing quote, if no more
 * than a comment follows that. Its place stays on the first line. */
static void close_long_string(const struct source_file *file, struct token *string, uint32_t *next)
{
    size_t inside = (size_t)(string->data + 1 - file->text.data);
    size_t size = lexer_string_end(text_from(file->text, inside));
    if (size == 0)
        return;
    uint32_t last = *next;
    while (last < file->line_count && file->line_starts[last] < inside + size)
        last++;
    struct lexer rest = {source_line(file, last), true,
                         inside + size - file->line_starts[last - 1]};
    if (lexer_next(&rest, &(struct token){0}))
        return;
    string->size = (uint32_t)(1 + size);
    string->value = 0;
    *next = last + 1;
}

/* The tokens of line `*next` as written, valid until another is read. Moves `*next` on, past the
 * rest of a comment that has had its error. */
static struct line read_line(struct preprocessor *pass, struct loaded_file *loaded, uint32_t *next)
{
    uint32_t number = (*next)++;
    struct source *source = pass->source;
    struct reporter *reporter = source->reporter;
    struct span whole = {loaded->file, .line = number};
    struct lexer lexer = {source_line(loaded->file, number), source->forgiving,
                          .dialect = source_dialect(source)};
    if (lexer.line.size > MOST_LINE_BYTES)
        report_limit(reporter, whole, "bytes in one line", MOST_LINE_BYTES);

    token_vec *written = &pass->written;
    written->count = 0;
    while (!reporter->stopped && report_allocated(reporter, VEC_RESERVE(written, 1)) &&
           lexer_next(&lexer, &written->items[written->count])) {
        written->count++;
        if (++source->tokens_used > source->most_tokens)
            report_limit(reporter, whole, "tokens", source->most_tokens);
    }
    note_what_mars_refuses(source, loaded, &lexer, whole);

    struct line line = {written->items, written->count, loaded->file, NULL, number};
    if (line_has(line, 0, TOKEN_NAME) && line.tokens[0].data[0] == '.')
        compiler_output_notice(source, loaded, line);
    if (line.count > 0 && line_has(line, line.count - 1, TOKEN_BAD)) {
        if (text_starts_with(token_text(&line.tokens[line.count - 1]), "/*"))
            *next = find_comment_end(reporter, loaded->file, number) + 1;
        line.count -= bad_token_report(source, line, *next - 1);
    } else if (lexer.dialect->long_strings && line_has(line, line.count - 1, TOKEN_STRING) &&
               line.tokens[line.count - 1].value) {
        close_long_string(loaded->file, &line.tokens[line.count - 1], next);
    }
    return line;
}

static void store_line(struct preprocessor *pass, struct line line)
{
    struct source *source = pass->source;
    size_t first = source->tokens.count;
    eqv_replace(source, &pass->unit->eqvs, line, &source->tokens);
    struct stored_line stored = {line.file, line.number, (uint32_t)first,
                                 (uint32_t)(source->tokens.count - first)};
    pass->unit->labelled_lines += line_has_label(line);
    if (stored.count > 0)
        report_allocated(source->reporter, VEC_PUSH(&source->lines, stored));
}

static void include(struct preprocessor *pass, struct loaded_file *from, struct line line)
{
    struct reporter *reporter = pass->source->reporter;
    struct span site = token_span(line, 1);
    const struct token *quoted = &line.tokens[1];
    struct text name = {quoted->data + 1, quoted->size < 2 ? 0 : quoted->size - 2};
    if (pass->depth == MOST_INCLUDE_DEPTH) {
        report_limit(reporter, site, "files included within each other", MOST_INCLUDE_DEPTH);
        return;
    }

    struct loaded_file *loaded = source_load_included(pass->source, from, name, site);
    if (!loaded) {
        pass->unit->incomplete = true;
    } else if (loaded->open) {
        report_error(reporter, CODE_INCLUDE_CYCLE, site, "'%.*s' would be included within itself",
                     QUOTED(name));
    } else {
        loaded->included = true;
        pass->depth++;
        add_file(pass, loaded);
        pass->depth--;
        if (pass->source->indexer)
            indexer_enter(pass->source->indexer, from->file, line.number + 1);
    }
}

bool preprocess_defers(struct line line)
{
    for (size_t i = 0; i < line.count; i++) {
        if (line.tokens[i].kind == TOKEN_PARAMETER || line.tokens[i].kind == TOKEN_ARGUMENT)
            return true;
    }
    return false;
}

static void add_line(struct preprocessor *pass, struct loaded_file *from, struct line line)
{
    struct line statement = line_statement(line);
    if (!line_has(statement, 0, TOKEN_DIRECTIVE)) {
        store_line(pass, line);
        return;
    }

    bool includes =
        line_opens_with(statement, DIRECTIVE_INCLUDE) && line_has(statement, 1, TOKEN_STRING);
    bool defines = line_opens_with(statement, DIRECTIVE_EQV) &&
                   !(pass->in_macro && preprocess_defers(statement));
    if (line_opens_with(statement, DIRECTIVE_MACRO) ||
        line_opens_with(statement, DIRECTIVE_END_MACRO))
        pass->in_macro = line_opens_with(statement, DIRECTIVE_MACRO);

    /* Of a directive that is dealt with here, only the label is left. */
    if (includes || defines)
        line.count -= statement.count;
    store_line(pass, line);
    if (includes)
        include(pass, from, statement);
    else if (defines)
        eqv_define(pass->source, &pass->unit->eqvs, statement, false);
}

/* Adds each statement of a line as a line of its own. An .include ends the line, since reading the
 * file overwrites its tokens. */
static void add_statements(struct preprocessor *pass, struct loaded_file *from, struct line rest)
{
    struct source *source = pass->source;
    while (!source->reporter->stopped) {
        struct line line = rest;
        if (source_dialect(source)->semicolons &&
            !line_opens_with(line_statement(rest), DIRECTIVE_INCLUDE)) {
            line.count = 0;
            while (line.count < rest.count && rest.tokens[line.count].kind != TOKEN_SEMICOLON)
                line.count++;
        }
        source->reporter->position = source->lines.count;
        if (source->indexer)
            indexer_read(source->indexer, line);
        if (line.count > 0 && !source->reporter->stopped)
            add_line(pass, from, line);
        if (line.count == rest.count)
            break;
        rest = line_after(rest, line.count + 1);
    }
}

/* Room for a typical file's tokens saves copying them as the lists grow. */
static void make_room(struct source *source, const struct source_file *file)
{
    size_t tokens = file->text.size / TYPICAL_TOKEN_BYTES;
    size_t lines = file->line_count < tokens ? file->line_count : tokens;
    report_allocated(source->reporter,
                     VEC_RESERVE(&source->tokens, tokens) && VEC_RESERVE(&source->lines, lines));
}

static void add_file(struct preprocessor *pass, struct loaded_file *loaded)
{
    struct reporter *reporter = pass->source->reporter;
    loaded->open = true;
    make_room(pass->source, loaded->file);
    if (pass->source->indexer)
        indexer_enter(pass->source->indexer, loaded->file, 1);
    for (uint32_t next = 1; next <= loaded->file->line_count && !reporter->stopped;) {
        reporter->position = pass->source->lines.count;
        add_statements(pass, loaded, read_line(pass, loaded, &next));
    }
    loaded->open = false;
}

void preprocess(struct source *source, const char *path, struct source_unit *unit)
{
    source->reporter->position = unit->first_line = source->lines.count;
    struct loaded_file *loaded = source_load(source, path);
    if (loaded) {
        struct preprocessor pass = {source, unit};
        add_file(&pass, loaded);
        VEC_FREE(&pass.written);
    }
    unit->file = loaded ? loaded->file : source_path_span(source, path).file;
    unit->incomplete |= !loaded;
    unit->end_line = source->lines.count;
}

void source_unit_free(struct source_unit *unit)
{
    map_free(&unit->eqvs);
}
