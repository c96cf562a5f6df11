#include "system/guest_text.h"

#include "support/utf8.h"

static uint32_t first_unit(uint32_t code)
{
    return code > 0xffff ? 0xd800 + ((code - 0x10000) >> 10) : code;
}

uint32_t text_first_unit(struct text text)
{
    return first_unit(utf8_next(&text));
}

void text_to_guest(struct buffer *out, struct text text, bool utf8)
{
    while (text.size > 0) {
        const char *start = text.data;
        uint32_t code = utf8_next(&text);
        if (utf8 && code > 0xff) {
            buffer_add(out, start, (size_t)(text.data - start));
            continue;
        }
        if (code > 0xffff)
            buffer_add_char(out, (char)first_unit(code));
        buffer_add_char(out, (char)code);
    }
}

void text_from_guest(struct buffer *out, struct text bytes, bool utf8)
{
    for (size_t i = 0; i < bytes.size;) {
        size_t size = 0;
        while (i + size < bytes.size && (uint8_t)bytes.data[i + size] < 0x80)
            size++;
        uint32_t code;
        if (size == 0 && utf8)
            size = utf8_decode((struct text){bytes.data + i, bytes.size - i}, &code);
        if (size > 0)
            buffer_add(out, bytes.data + i, size);
        else
            utf8_add(out, (uint8_t)bytes.data[i]);
        i += size > 0 ? size : 1;
    }
}

size_t text_unfinished_size(struct text bytes)
{
    for (size_t size = 1; size <= 3 && size <= bytes.size; size++) {
        char byte = bytes.data[bytes.size - size];
        if ((byte & 0xc0) != 0x80)
            return utf8_sequence_size(byte) > size ? size : 0;
    }
    return 0;
}
