#include "grade/common/words.h"

#include "source/encoding.h"
#include "support/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_QUOTED_CHARACTERS = 72
};

struct text text_slice(struct text text, size_t start, size_t end)
{
    end = end < text.size ? end : text.size;
    start = start < end ? start : end;
    return (struct text){text.data ? text.data + start : "", end - start};
}

struct text text_split(struct text *text, char separator)
{
    size_t end = text_find(*text, (struct text){&separator, 1});
    struct text first = text_slice(*text, 0, end);
    *text = text_from(*text, first.size + 1);
    return first;
}

bool text_ends_with_any(struct text name, const char *endings)
{
    for (struct text rest = text_of(endings); rest.size > 0;) {
        struct text ending = text_split(&rest, ' ');
        if (text_equal_nocase(text_from(name, name.size - ending.size), ending))
            return true;
    }
    return false;
}

/* Removes and returns the next letter or digit, in lower case; 0 at the end. */
static char next_letter(struct text *text)
{
    while (text->size > 0) {
        char c = *text->data;
        *text = text_from(*text, 1);
        if (isalnum((unsigned char)c) || (c & 0x80))
            return ascii_lower(c);
    }
    return 0;
}

bool text_equal_letters(struct text a, struct text b)
{
    for (;;) {
        char c = next_letter(&a);
        if (c != next_letter(&b))
            return false;
        if (!c)
            return true;
    }
}

uint64_t text_hash(uint64_t hash, struct text text)
{
    const uint64_t prime = UINT64_C(0x100000001b3);
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (uint8_t)text.data[i]) * prime;
    return (hash ^ text.size) * prime;
}

void add_decoded(struct buffer *out, struct text bytes)
{
    encoding_decode(out, bytes, encoding_detect(bytes), true);
}

void add_quoted(struct buffer *out, struct text text)
{
    struct text rest = text;
    for (size_t count = 0; rest.size > 0 && count < MOST_QUOTED_CHARACTERS; count++)
        utf8_next(&rest);
    buffer_add_char(out, '"');
    utf8_add_printable(out, text_slice(text, 0, text.size - rest.size));
    buffer_add_string(out, rest.size > 0 ? "\"..." : "\"");
}

void add_lines(struct buffer *out, const char *prefix, struct text text)
{
    while (text.size > 0) {
        struct text line = text_split(&text, '\n');
        buffer_add_string(out, line.size > 0 ? prefix : "");
        utf8_add_printable(out, line);
        buffer_add_char(out, '\n');
    }
}

double score_round(double score)
{
    return round(score * 100 + 1e-7) / 100;
}

struct score_text score_text(double score)
{
    struct score_text text;
    snprintf(text.digits, sizeof text.digits, "%.15g", score_round(score) + 0.0);
    return text;
}

bool fail(struct buffer *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buffer_vprintf(error, format, args);
    va_end(args);
    return false;
}
