#include "protocol/dap/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_add(struct buffer *out, struct text bytes)
{
    uint32_t bits = 0;
    unsigned count = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        bits = bits << 8 | (uint8_t)bytes.data[i];
        for (count += 8; count >= 6; count -= 6)
            buffer_add_char(out, digits[bits >> (count - 6) & 63]);
    }
    if (count > 0) {
        buffer_add_char(out, digits[bits << (6 - count) & 63]);
        buffer_repeat(out, '=', (6 - count) / 2);
    }
}

bool base64_decode(struct buffer *out, struct text text)
{
    for (int padding = 0; padding < 2 && text_ends_with_nocase(text, "="); padding++)
        text.size--;
    uint32_t bits = 0;
    unsigned count = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = memchr(digits, text.data[i], sizeof digits - 1);
        if (!digit)
            return false;
        bits = bits << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            buffer_add_char(out, (char)(bits >> count));
        }
    }
    return count < 6;
}
