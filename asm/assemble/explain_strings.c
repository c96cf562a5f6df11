#include "assemble/explain.h"
#include "assemble/unquote.h"
#include "diagnostics/fix.h"
#include "source/bad_token.h"
#include "source/lexer.h"
#include "source/token_fixes.h"
#include "support/find.h"
#include "support/utf8.h"

enum {
    LONGEST_EXTENSION = 4,
    MOST_STRAY_BACKSLASHES = 10, /* so that a picture in strings crowds out no other warning */
};

static void warn_of_unclosed(struct assembler *as, struct line line, size_t index)
{
    struct reporter *reporter = &as->reporter;
    struct span span = token_span(line, index);
    uint32_t last = 0;
    for (struct text rest = token_text(&line.tokens[index]); rest.size > 0;)
        last = utf8_next(&rest);
    if (is_curly_quote(last)) {
        struct diagnostic *warning =
            report_warning(reporter, CODE_CURLY_QUOTES, span,
                           "this string ends with a curly quote, as word processors make");
        REPORT_HELP(reporter, warning, "retype it as a straight quote");
        token_fix_open_string(&as->source, warning, token_text(&line.tokens[index]));
    } else {
        struct diagnostic *warning =
            report_warning(reporter, CODE_UNCLOSED_STRING, span,
                           "this string has no closing quote, so its last character is lost");
        REPORT_HELP(reporter, warning,
                    "end it with \" on the same line; a line break inside it is written \\n");
        token_fix_open_string(&as->source, warning, token_text(&line.tokens[index]));
    }
}

static bool is_ascii_letter(char c)
{
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static bool ends_in_extension(struct text text)
{
    size_t letters = 0;
    while (letters < text.size && is_ascii_letter(text.data[text.size - 1 - letters]))
        letters++;
    return letters > 1 && letters <= LONGEST_EXTENSION && letters < text.size &&
           text.data[text.size - 1 - letters] == '.';
}

static bool names_data_file(struct text text)
{
    static const char *const extensions[] = {".asm", ".bin", ".bmp", ".csv", ".dat", ".in",
                                             ".log", ".map", ".out", ".pgm", ".ppm", ".txt"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (text_ends_with_nocase(text, extensions[i]))
            return true;
    }
    return false;
}

/* Whether the text is like C:\temp\new.txt or data\test.txt, where even \t and \n are no escapes to
 * their writer. It must be told from a message such as "A:\tfirst\n", "\nSee notes.txt" or
 * "1.Add\n2.Quit". */
static bool is_windows_path(struct text text)
{
    if (!ends_in_extension(text) || text.data[0] == '\\')
        return false;
    if (is_ascii_letter(text.data[0]) && text.data[1] == ':' && text.data[2] == '\\')
        return true;
    return names_data_file(text) && !text_has(text, " ") && !text_has(text, ":");
}

/* The first backslash that was meant as one, with the character after it; empty if there is none.
 * `text` is what stands between a string's quotes. */
static struct text find_stray_backslash(struct text text, bool in_path)
{
    for (size_t at = 0; at + 1 < text.size; at++) {
        if (text.data[at] != '\\')
            continue;
        char next = text.data[at + 1];
        if (lexer_escape(next) < 0 || (in_path && next != '\\'))
            return (struct text){text.data + at, 1 + utf8_sequence_size(next)};
        at++;
    }
    return text_of("");
}

/* The span of a part of a token, or of the name or parameter that is written in its place. */
static struct span span_within(struct line line, size_t index, struct text part)
{
    struct span span = token_span(line, index);
    const char *start = line.tokens[index].data;
    if (span_text(span).data == start) {
        span.offset += (uint32_t)(part.data - start);
        span.size = (uint32_t)part.size;
    }
    return span;
}

static void offer_backslashes(struct assembler *as, struct diagnostic *to, struct text inside,
                              bool in_path)
{
    struct span span = to ? source_written_span(&as->source, inside) : NOWHERE;
    struct fix_draft draft = fix_begin(as->reporter.messages, span.line ? to : NULL);
    for (size_t at = 0; draft.to && at + 1 < inside.size; at++) {
        if (inside.data[at] != '\\')
            continue;
        size_t size = inside.data[at + 1] == '\\' ? 2 : 1;
        struct span slash = span_of_part(span, text_slice(inside, at, at + size));
        if (in_path)
            fix_replace(&draft, slash, "/");
        else if (lexer_escape(inside.data[at + 1]) < 0)
            fix_replace(&draft, slash, "\\\\");
        at++;
    }
    fix_offer(&draft, "%s", in_path ? "Put '/' between folders" : "Double the backslash");
}

static void warn_of_backslash(struct assembler *as, struct line line, size_t index)
{
    struct reporter *reporter = &as->reporter;
    const struct token *token = &line.tokens[index];
    struct text inside = {token->data + 1, token->size - 2};
    bool in_path = is_windows_path(inside);
    struct text stray = find_stray_backslash(inside, in_path);
    if (stray.size == 0 || ++as->stray_backslashes > MOST_STRAY_BACKSLASHES)
        return;

    const char *fate = "is no escape, so its backslash is lost";
    if (lexer_escape(stray.data[1]) >= 0)
        fate = "is an escape, so this path gets one other character in its place";
    struct diagnostic *warning =
        REPORT_ADVICE(reporter, CODE_STRAY_BACKSLASH, span_within(line, index, stray), "%.*s %s",
                      QUOTED(stray), fate);
    /* Earlier releases took such a string under --werror, and grades may rest on that. */
    report_tolerate(reporter, warning);
    explain_origin(as, warning, line, index);
    offer_backslashes(as, warning, inside, in_path);
    if (in_path)
        REPORT_HELP(reporter, warning, "write / between folders, which works on Windows too");
    else
        REPORT_HELP(reporter, warning,
                    "a backslash is written \\\\; the other escapes are \\n \\t \\r \\b \\f \\0 "
                    "\\' and \\\"");
}

/* Where a backslash that starts no escape is kept, only an escape of other languages surprises. */
static void warn_of_kept_backslash(struct assembler *as, struct line line, size_t index)
{
    const struct dialect *dialect = as->options->dialect;
    struct text text = token_text(&line.tokens[index]);
    for (size_t at = 1; at + 2 < text.size && text.data[at] != '\n'; at++) {
        uint32_t code;
        if (text.data[at] != '\\')
            continue;
        size_t size = unquote_escape(dialect, text_from(text, at + 1), &code);
        if (size == 0 && lexer_escape(text.data[at + 1]) >= 0) {
            struct text stray = text_slice(text, at, at + 2);
            if (++as->stray_backslashes <= MOST_STRAY_BACKSLASHES)
                report_tolerate(
                    &as->reporter,
                    REPORT_ADVICE(&as->reporter, CODE_STRAY_BACKSLASH,
                                  span_within(line, index, stray),
                                  "%.*s is no escape in %s, so its backslash is stored too",
                                  QUOTED(stray), dialect->title));
            return;
        }
        at += size;
    }
}

void explain_string(struct assembler *as, struct line line, size_t index)
{
    bool unclosed = line.tokens[index].value;
    if (unclosed)
        warn_of_unclosed(as, line, index);
    else if (as->options->dialect->escapes)
        warn_of_kept_backslash(as, line, index);
    else
        warn_of_backslash(as, line, index);
}
