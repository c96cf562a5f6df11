#include "classroom/reports/markup.h"

#include "classroom/results/stored.h"
#include "support/utf8.h"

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

void markup_printf(struct buffer *out, const char *format, ...)
{
    va_list strings;
    va_start(strings, format);
    for (const char *gap = strstr(format, "%s"); gap; gap = strstr(format, "%s")) {
        buffer_add(out, format, (size_t)(gap - format));
        markup_add(out, va_arg(strings, const char *));
        format = gap + strlen("%s");
    }
    buffer_add_string(out, format);
    va_end(strings);
}

/* Only a "<" can end the element, and in JSON one is always in a string. */
void markup_add_json_text(struct buffer *out, const char *id, struct text json)
{
    markup_printf(out, "<script type=\"application/json\" id=\"%s\">", id);
    while (json.size > 0) {
        buffer_add_text(out, text_split(&json, '<'));
        if (json.size > 0)
            buffer_add_string(out, "\\u003c");
    }
    buffer_add_string(out, "</script>\n");
}

void markup_add_data(struct buffer *out, const char *id, json_t *json)
{
    struct buffer text = {0};
    stored_add_and_release(&text, json, JSON_COMPACT);
    markup_add_json_text(out, id, buffer_text(&text));
    out->failed |= text.failed;
    buffer_free(&text);
}
