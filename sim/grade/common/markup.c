#include "grade/common/markup.h"

#include "grade/common/words.h"
#include "support/utf8.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    LONGEST_ENTITY = 10,
    NO_BREAK_SPACE = 0xa0,
};

void markup_add(struct buffer *out, const char *text)
{
    for (struct text rest = text_of(text); rest.size > 0;) {
        const char *start = rest.data;
        uint32_t code = utf8_next(&rest);
        if (code == '&' || code == '<' || code == '>' || code == '"' || code == '\'')
            buffer_printf(out, "&#%u;", code);
        else if (code == '\n' || (code >= ' ' && code <= '~'))
            buffer_add_char(out, (char)code);
        else if (code == 0xfffe || code == 0xffff) /* XML has no way to write these */
            utf8_add(out, UTF8_REPLACEMENT);
        else
            utf8_add_printable(out, (struct text){start, (size_t)(rest.data - start)});
    }
}

/* The character that `name` stands for between & and ;, or 0. */
static uint32_t entity_code(struct text name)
{
    static const struct {
        const char *name;
        uint32_t code;
    } entities[] = {{"amp", '&'},      {"lt", '<'},       {"gt", '>'},       {"quot", '"'},
                    {"apos", '\''},    {"nbsp", ' '},     {"ensp", ' '},     {"emsp", ' '},
                    {"ldquo", 0x201c}, {"rdquo", 0x201d}, {"lsquo", 0x2018}, {"rsquo", 0x2019},
                    {"ndash", 0x2013}, {"mdash", 0x2014}};
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (text_is(name, entities[i].name))
            return entities[i].code;
    }
    if (name.size < 2 || name.data[0] != '#')
        return 0;
    bool hex = ascii_lower(name.data[1]) == 'x';
    char *end; /* the semicolon after the name stops strtoul */
    unsigned long code = strtoul(name.data + 1 + hex, &end, hex ? 16 : 10);
    bool valid = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return valid && end == name.data + name.size ? (uint32_t)code : 0;
}

static uint32_t next_character(struct text *html)
{
    size_t end = text_find(text_slice(*html, 0, LONGEST_ENTITY), text_of(";"));
    uint32_t code =
        html->data[0] == '&' && end != NOT_FOUND ? entity_code(text_slice(*html, 1, end)) : 0;
    if (!code)
        return utf8_next(html);
    *html = text_from(*html, end + 1);
    return code;
}

static bool is_one_of(struct text name, const char *names)
{
    for (struct text rest = text_of(names); rest.size > 0;) {
        if (text_equal_nocase(name, text_split(&rest, ' ')))
            return true;
    }
    return false;
}

static bool opens_tag(struct text html)
{
    return html.size > 1 && html.data[0] == '<' &&
           (isalpha((unsigned char)html.data[1]) || html.data[1] == '/' || html.data[1] == '!');
}

void markup_extract(struct buffer *out, struct text html)
{
    size_t start = out->size;
    bool hidden = false, after_break = true;
    while (html.size > 0) {
        if (!opens_tag(html)) {
            uint32_t code = next_character(&html);
            if (hidden || code == '\r' || (code == '\n' && after_break))
                continue;
            utf8_add(out, code == NO_BREAK_SPACE ? ' ' : code);
            after_break = false;
            continue;
        }
        struct text tag = text_from(text_split(&html, '>'), 1);
        bool closing = text_starts_with(tag, "/");
        struct text name = text_from(tag, closing);
        for (size_t i = 0; i < name.size; i++) {
            if (!isalnum((unsigned char)name.data[i]))
                name.size = i;
        }
        bool mid_line = out->size > start && out->data[out->size - 1] != '\n';
        if (is_one_of(name, "head title h1 style script")) {
            hidden = !closing;
        } else if (is_one_of(name, "br p div pre li tr h2 h3 h4")) {
            buffer_repeat(out, '\n', mid_line || is_one_of(name, "br"));
            after_break = true;
        }
    }
}
