#include "support/utf8.h"

size_t utf8_sequence_size(char lead)
{
    unsigned char byte = (unsigned char)lead;
    if (byte < 0x80)
        return 1;
    if (byte < 0xc2 || byte > 0xf4)
        return 0;
    return byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
}

size_t utf8_decode(struct text text, uint32_t *code)
{
    static const uint32_t lead_bits[] = {0, 0x7f, 0x1f, 0x0f, 0x07};
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};

    size_t size = text.size ? utf8_sequence_size(text.data[0]) : 0;
    if (size == 0 || size > text.size)
        return 0;
    uint32_t value = (unsigned char)text.data[0] & lead_bits[size];
    for (size_t i = 1; i < size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if ((byte & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (byte & 0x3fU);
    }
    if (value < least[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *code = value;
    return size;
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

void utf8_add(struct buffer *out, uint32_t code)
{
    static const uint32_t lead_mark[] = {0, 0, 0xc0, 0xe0, 0xf0};

    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead_mark[size] | code);
    buffer_add(out, bytes, size);
}

static bool reorders_text(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

void utf8_add_printable(struct buffer *out, struct text text)
{
    while (text.size > 0) {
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
