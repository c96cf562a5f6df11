#include "source/token_fixes.h"

#include "diagnostics/fix.h"
#include "source/bad_token.h"
#include "source/lexer.h"
#include "source/number.h"
#include "support/find.h"
#include "support/utf8.h"

#include <inttypes.h>

static struct span bad_span(struct line line)
{
    return token_span(line, line.count - 1);
}

/* What follows a span on its line. */
static struct text text_after(struct span span)
{
    return text_from(source_line(span.file, span.line), (size_t)span.offset + span.size);
}

static bool is_only_comment(struct text text)
{
    struct token token;
    return !lexer_next(&(struct lexer){text}, &token);
}

static bool stores_strings(struct line line)
{
    line = line_statement(line);
    return line_opens_with(line, DIRECTIVE_ASCII) || line_opens_with(line, DIRECTIVE_ASCIIZ);
}

/* Comments */

/* Whether text is more like "jr $ra" or "j loop" than like "add one to the total". */
static bool looks_like_instruction(const struct source *source, struct text text)
{
    struct lexer lexer = {text};
    struct token token;
    if (!lexer_next(&lexer, &token) || !source_is_mnemonic(source, token_text(&token)))
        return false;
    return !lexer_next(&lexer, &token) || token.kind == TOKEN_REGISTER ||
           token.kind == TOKEN_FLOAT_REGISTER || !lexer_next(&lexer, &token);
}

static void offer_hash(struct fix_draft *draft, struct span mark)
{
    fix_replace(draft, mark, "#");
    fix_offer(draft, "Start the comment with '#'");
}

void token_fix_line_comment(struct source *source, struct diagnostic *to, struct line line)
{
    struct diagnostics *all = source->reporter->messages;
    struct span mark = bad_span(line);
    bool semicolon = span_text(mark).data[0] == ';';
    mark.size = semicolon ? 1 : 2;
    struct text rest = text_after(mark);
    if (semicolon && line.count > 1) {
        if (line.count == 2 && line_has(line, 0, TOKEN_NAME) && line.tokens[1].glued &&
            !source_is_mnemonic(source, token_text(line.tokens))) {
            fix_offer_change(all, to, mark, ":");
        } else if (looks_like_instruction(source, rest)) {
            struct fix_draft split = fix_begin(all, to);
            struct span gap = mark;
            gap.size += (uint32_t)(text_trim_blanks(rest).data - rest.data);
            fix_replace(&split, gap, "\n");
            fix_offer(&split, "Start a new line here");
        }
        if (is_only_comment(rest)) {
            fix_offer_removal(all, to, mark);
            return;
        }
    }
    struct fix_draft draft = fix_begin(all, to);
    offer_hash(&draft, mark);
}

void token_fix_block_comment(struct source *source, struct diagnostic *to, struct line line,
                             uint32_t last)
{
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    struct span mark = bad_span(line);
    mark.size = 2;
    struct span end = {line.file, .line = last};
    struct text text = last == line.number ? text_after(mark) : source_line(line.file, last);
    size_t close = text_find(text, text_of("*/"));
    if (close < text.size && !is_only_comment(text_from(text, close + 2)))
        return;

    for (uint32_t number = line.number + 1; number <= last && draft.to; number++) {
        struct span start = span_line_start((struct span){line.file, .line = number});
        bool only_closes = number == last && start.offset == close;
        if (start.offset < source_line(line.file, number).size && !only_closes)
            fix_replace(&draft, start, "# ");
    }
    if (close < text.size)
        fix_remove(&draft, span_of_part(end, text_slice(text, close, close + 2)));
    offer_hash(&draft, mark);
}

/* Quotes */

void token_fix_character(struct source *source, struct diagnostic *to, struct line line)
{
    struct diagnostics *all = source->reporter->messages;
    struct span span = bad_span(line);
    struct text word = span_text(span);
    struct text inside = text_slice(word, 1, word.size - 1);
    if (word.size > 1 && word.data[word.size - 1] == '\'') {
        if (stores_strings(line) && !text_has(inside, "\"") && is_only_comment(text_after(span)))
            fix_offer_change(all, to, span, "\"%.*s\"", TEXT_ARG(inside));
        return;
    }
    span.size = text_starts_with(word, "'\\") ? 3 : 2;
    if (span.size <= word.size && !(word.data[span.size - 1] & 0x80) &&
        is_only_comment(text_after(span)))
        fix_offer_insertion(all, to, span_end(span), "'");
}

/* The quote of another kind that ends an open string; empty if there is none. */
static struct text wrong_closing_quote(struct text string)
{
    struct text trimmed = text_trim_blanks(string);
    struct text last = text_from(trimmed, utf8_last_start(trimmed));
    uint32_t code = utf8_next(&(struct text){last.data, last.size});
    if (is_curly_quote(code) || (code == '\'' && text_find(trimmed, last) + 1 == trimmed.size))
        return last;
    return (struct text){0};
}

static bool is_gap(char c)
{
    return c == ' ' || c == '\t';
}

/* Whether the '#' at `at` is more like that of "done   # say so" than of "Enter # of items: ". */
static bool looks_like_comment(struct text string, size_t at)
{
    struct text before = text_trim_blanks(text_slice(string, 0, at));
    if (at - before.size > 1 || string.data[at - 1] == '\t' ||
        text_ends_with_nocase(before, "\\n") || wrong_closing_quote(before).size > 0)
        return true;
    bool ends_like_string =
        text_ends_with_nocase(string, "\\n") || strchr(" :?", string.data[string.size - 1]) != NULL;
    return at + 1 < string.size && is_gap(string.data[at + 1]) && !ends_like_string;
}

/* The first '#' after a blank that looks like a comment, else the first at all, else NOT_FOUND. */
static size_t find_hash(struct text string)
{
    size_t first = NOT_FOUND;
    for (size_t at = 1; at < string.size; at++) {
        if (string.data[at] != '#' || !is_gap(string.data[at - 1]))
            continue;
        if (looks_like_comment(string, at))
            return at;
        if (first == NOT_FOUND)
            first = at;
    }
    return first;
}

/* Ends the string at `span` after its part `kept`. */
static void offer_closing(struct fix_draft draft, struct span span, struct text kept,
                          const char *where)
{
    struct text place = wrong_closing_quote(kept);
    if (place.size == 0)
        place = text_from(kept, kept.size);
    if (place.data[-1] == '\\')
        return;
    fix_replace(&draft, span_of_part(span, place), "\"");
    fix_offer(&draft, "Close the string%s", where);
}

void token_fix_open_string(struct source *source, struct diagnostic *to, struct text string)
{
    struct span span = to ? source_written_span(source, string) : NOWHERE;
    if (!span.line)
        return;
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    size_t hash = find_hash(string);
    if (hash == NOT_FOUND) {
        offer_closing(draft, span, string, "");
        return;
    }
    struct text before = text_trim_blanks(text_slice(string, 0, hash));
    bool is_comment = looks_like_comment(string, hash);
    if (is_comment)
        offer_closing(draft, span, before, " before the '#'");
    offer_closing(draft, span, string, " at the end of the line");
    if (!is_comment)
        offer_closing(draft, span, before, " before the '#'");
}

static bool is_double_quote(uint32_t code)
{
    return code == '"' || (code >= 0x201c && code <= 0x201f) || code == 0xab || code == 0xbb ||
           code == 0x2033 || code == 0xff02;
}

/* The quote of that kind, straight or not, that closes a string whose text starts `rest`. Pairs
 * within it are passed over, and so is a quote that a letter follows. Empty if there is none. */
static struct text find_closing_quote(struct text rest, bool is_double)
{
    struct text closing = {0};
    size_t depth = 1;
    while (rest.size > 0 && depth > 0) {
        struct text character = rest;
        uint32_t code = utf8_next(&rest);
        character.size -= rest.size;
        if (code == '\\')
            rest = text_from(rest, 1);
        bool is_quote = code == '"' || code == '\'' || is_curly_quote(code);
        if (!is_quote || is_double_quote(code) != is_double)
            continue;
        if (is_gap(character.data[-1]) && rest.size > 0 && !strchr(" \t,)#", rest.data[0])) {
            depth++;
        } else if (rest.size == 0 || !text_is_word_byte(rest.data[0])) {
            closing = character;
            depth = is_only_comment(rest) ? 0 : depth - 1;
        }
    }
    return closing;
}

static void escape_straight_quotes(struct fix_draft *draft, struct span span, struct text inside)
{
    for (size_t at = 0; at < inside.size; at++) {
        if (inside.data[at] == '\\')
            at++;
        else if (inside.data[at] == '"')
            fix_replace(draft, span_of_part(span, text_slice(inside, at, at + 1)), "\\\"");
    }
}

void token_fix_curly_quotes(struct source *source, struct diagnostic *to, struct line line,
                            struct span span)
{
    struct text opening = span_text(span);
    bool is_double = is_double_quote(utf8_next(&opening));
    struct text closing = find_closing_quote(text_after(span), is_double);
    struct text before =
        text_slice(span_text(bad_span(line)), 0, span.offset - bad_span(line).offset);
    if (closing.size == 0 ||
        (before.size > 0 && directive_find(source_dialect(source), before) == DIRECTIVE_COUNT))
        return;
    const char *quote = is_double || stores_strings(line) ? "\"" : "'";
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    fix_replace(&draft, span, "%s", quote);
    struct text rest = text_after(span);
    escape_straight_quotes(&draft, span, text_slice(rest, 0, (size_t)(closing.data - rest.data)));
    fix_replace(&draft, span_of_part(span, closing), "%s", quote);
    fix_offer(&draft, "Use straight quotes");
}

/* Habits of other languages */

void token_fix_product(struct source *source, struct diagnostic *to, struct line line)
{
    struct span span = bad_span(line);
    bool after_sign = line.count > 1 && (line_has(line, line.count - 2, TOKEN_PLUS) ||
                                         line_has(line, line.count - 2, TOKEN_MINUS));
    struct text rest = text_after(span);
    if (after_sign || !(is_only_comment(rest) || text_starts_with(rest, "(")))
        return;
    struct text factors = span_text(span);
    if (factors.data[factors.size - 1] == '*')
        return;
    uint64_t product = 1;
    while (factors.size > 0) {
        uint32_t factor;
        struct text digits = text_split(&factors, '*');
        if (digits.size == 0 || number_integer(digits, &factor) != INTEGER_FITS)
            return;
        product *= factor;
        if (product > INT32_MAX)
            return;
    }
    fix_offer_change(source->reporter->messages, to, span, "%" PRIu64, product);
}

void token_fix_brackets(struct source *source, struct diagnostic *to, struct line line,
                        struct span span)
{
    struct text rest = text_after(span);
    size_t size = text_find(rest, text_of(span_text(span).data[0] == '[' ? "]" : "}"));
    struct text inside = text_slice(rest, 0, size);
    if (size >= rest.size || text_has(inside, "#"))
        return;
    struct span closing = span_of_part(span, text_slice(rest, size, size + 1));
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    struct lexer lexer = {inside};
    struct token token;
    if (line_contains(line, TOKEN_DIRECTIVE)) {
        if (span.offset != bad_span(line).offset)
            return;
        fix_replace(&draft, span, "%s", line.tokens[line.count - 1].glued ? " " : "");
        fix_remove(&draft, closing);
        fix_offer(&draft, "Remove the brackets");
    } else if (lexer_next(&lexer, &token) && token.kind == TOKEN_REGISTER &&
               !lexer_next(&lexer, &token)) {
        fix_replace(&draft, span, "(");
        fix_replace(&draft, closing, ")");
        fix_offer(&draft, "Use round brackets");
    }
}

/* An .eqv does no arithmetic, so only such a text is sure to do as a value. */
static bool is_one_token(struct text text)
{
    struct lexer lexer = {text};
    struct token token;
    return lexer_next(&lexer, &token) && token.kind != TOKEN_BAD && !lexer_next(&lexer, &token);
}

void token_fix_assignment(struct source *source, struct diagnostic *to, struct span span)
{
    struct text name =
        text_trim_blanks(text_slice(source_line(span.file, span.line), 0, span.offset));
    struct text value = text_trim_blanks(text_after(span));
    struct token token;
    if (!lexer_next(&(struct lexer){name}, &token) || token.kind != TOKEN_NAME ||
        token.size != name.size || !is_one_token(value))
        return;
    struct text head = {name.data, (size_t)(value.data - name.data)};
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    fix_replace(&draft, span_of_part(span, head), ".eqv %.*s ", TEXT_ARG(name));
    fix_offer(&draft, "Define it with .eqv");
}

/* Spaces */

static void replace_odd_spaces(struct fix_draft *draft, struct span line, struct text gap)
{
    struct buffer plain = {0};
    for (struct text rest = gap; rest.size > 0;) {
        uint32_t code = utf8_next(&rest);
        buffer_add_char(&plain, (char)(lexer_is_odd_space(code) ? ' ' : code));
    }
    if (plain.failed)
        draft->to = NULL;
    if (!text_equal(buffer_text(&plain), gap))
        fix_replace(draft, span_of_part(line, gap), "%s", buffer_string(&plain));
    buffer_free(&plain);
}

void token_fix_odd_spaces(struct source *source, struct diagnostic *to,
                          const struct source_file *file)
{
    if (!to || !report_may_fix(source->reporter, file->text.size))
        return;
    struct fix_draft draft = fix_begin(source->reporter->messages, to);
    for (uint32_t number = 1; draft.to && number <= file->line_count; number++) {
        struct lexer lexer = {source_line(file, number), .forgiving = true};
        for (bool more = true; more && draft.to;) {
            struct token token;
            size_t start = lexer.at;
            more = lexer_next(&lexer, &token);
            if (lexer.odd_space.size > 0)
                replace_odd_spaces(&draft, (struct span){file, .line = number},
                                   text_slice(lexer.line, start, more ? token.offset : lexer.at));
        }
    }
    fix_offer(&draft, "Use ordinary spaces throughout the file");
}
