#include "support/utf8.h"

#include <utf8proc.h>

size_t utf8_sequence_size(char lead)
{
    /* The library's table has lengths for these too, though no well-formed text holds them. */
    unsigned char byte = (unsigned char)lead;
    if (byte == 0xc0 || byte == 0xc1 || byte > 0xf4)
        return 0;
    return (size_t)utf8proc_utf8class[byte];
}

size_t utf8_decode(struct text text, uint32_t *code)
{
    utf8proc_int32_t decoded;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.data,
                                             (utf8proc_ssize_t)text.size, &decoded);
    if (size <= 0)
        return 0;
    *code = (uint32_t)decoded;
    return (size_t)size;
}

uint32_t utf8_next(struct text *text)
{
    uint32_t code = UTF8_REPLACEMENT;
    size_t size = utf8_decode(*text, &code);
    size += size == 0;
    text->data += size;
    text->size -= size;
    return code;
}

/* How many bytes at the start of `text` are ASCII, rounded down to a multiple of eight. */
static size_t ascii_run(struct text text)
{
    size_t at = 0;
    for (uint64_t eight; at + sizeof eight <= text.size; at += sizeof eight) {
        memcpy(&eight, text.data + at, sizeof eight);
        if (eight & 0x8080808080808080)
            break;
    }
    return at;
}

bool utf8_is_valid(struct text text)
{
    while (text.size > 0) {
        uint32_t code;
        size_t size = ascii_run(text);
        if (size == 0 && (size = utf8_decode(text, &code)) == 0)
            return false;
        text = (struct text){text.data + size, text.size - size};
    }
    return true;
}

size_t utf8_length(struct text text)
{
    size_t length = 0;
    for (; text.size > 0; length++)
        utf8_next(&text);
    return length;
}

size_t utf8_character_width(uint32_t code)
{
    /* The library gives no room to a spacing mark, such as a Devanagari vowel, but terminals do. */
    if (utf8proc_category((utf8proc_int32_t)code) == UTF8PROC_CATEGORY_MC)
        return 1;
    return (size_t)utf8proc_charwidth((utf8proc_int32_t)code);
}

size_t utf8_width(struct text text)
{
    size_t width = 0;
    while (text.size > 0)
        width += utf8_character_width(utf8_next(&text));
    return width;
}

bool utf8_is_accent(uint32_t code)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

size_t utf8_last_start(struct text text)
{
    size_t at = text.size;
    while (at > 0 && (text.data[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

void utf8_add(struct buffer *out, uint32_t code)
{
    utf8proc_uint8_t bytes[4];
    buffer_add(out, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes));
}

static bool reorders_text(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/* Moves the printable ASCII at the start of `text` to `out`. False if that was all of it. */
static bool add_plain_start(struct buffer *out, struct text *text)
{
    size_t size = 0;
    while (size < text->size && text->data[size] >= ' ' && text->data[size] <= '~')
        size++;
    if (size > 0) {
        buffer_add(out, text->data, size);
        *text = text_from(*text, size);
    }
    return text->size > 0;
}

void utf8_add_printable(struct buffer *out, struct text text)
{
    while (add_plain_start(out, &text)) {
        const char *start = text.data;
        uint32_t code = utf8_next(&text);
        size_t size = (size_t)(text.data - start);
        if (code == '\n' || code == '\r')
            buffer_add_string(out, code == '\n' ? "\\n" : "\\r");
        else if (size == 1 && code != '\t' && (code < ' ' || code >= 0x7f))
            buffer_printf(out, "\\x%02x", (unsigned char)*start);
        else if ((code >= 0x80 && code < 0xa0) || reorders_text(code))
            buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            buffer_add(out, start, size);
    }
}

void utf8_add_printable_start(struct buffer *out, struct text line, size_t most_bytes)
{
    size_t size = line.size;
    if (size > most_bytes) {
        size = most_bytes;
        while (size > 0 && utf8_sequence_size(line.data[size]) == 0)
            size--;
    }
    utf8_add_printable(out, text_slice(line, 0, size));
    if (size < line.size)
        buffer_add_string(out, "...");
}

void utf8_add_json(struct buffer *out, struct text text)
{
    buffer_add_char(out, '"');
    while (text.size > 0) {
        uint32_t code = utf8_next(&text);
        if (code == '"' || code == '\\')
            buffer_printf(out, "\\%c", (char)code);
        else if (code == '\n')
            buffer_add_string(out, "\\n");
        else if (code < ' ' || (code >= 0x7f && code < 0xa0))
            buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            utf8_add(out, code);
    }
    buffer_add_char(out, '"');
}

void utf8_add_quoted(struct buffer *out, struct text text)
{
    const size_t most_characters = 72;
    struct text rest = text;
    for (size_t count = 0; rest.size > 0 && count < most_characters; count++)
        utf8_next(&rest);
    buffer_add_char(out, '"');
    utf8_add_printable(out, text_slice(text, 0, text.size - rest.size));
    buffer_add_char(out, '"');
    if (rest.size > 0)
        buffer_add_string(out, "...");
}

void utf8_add_lines(struct buffer *out, const char *prefix, struct text text)
{
    while (text.size > 0) {
        struct text line = text_split(&text, '\n');
        if (line.size > 0)
            buffer_add_string(out, prefix);
        utf8_add_printable(out, line);
        buffer_add_char(out, '\n');
    }
}
