#include "judge/submission/code_pages.h"

#include "source/encoding.h"
#include "support/utf8.h"

enum {
    FIRST_BEYOND_ASCII = 0x80
};

void code_page_add_name(struct buffer *out, struct text bytes)
{
    if (utf8_is_valid(bytes))
        buffer_add_text(out, bytes);
    else
        encoding_decode_windows_1252(out, bytes);
}

void code_page_add_path(struct buffer *out, struct text bytes)
{
    /* In Japanese and Chinese code pages a byte beyond ASCII opens a pair, whose second byte may be
     * that of a backslash. */
    bool may_have_pairs = !utf8_is_valid(bytes), in_pair = false;
    size_t start = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        if (byte == '/' || (byte == '\\' && !in_pair)) {
            code_page_add_name(out, text_slice(bytes, start, i));
            buffer_add_char(out, '/');
            start = i + 1;
        }
        in_pair = may_have_pairs && !in_pair && byte >= FIRST_BEYOND_ASCII;
    }
    code_page_add_name(out, text_from(bytes, start));
}

/* Every code page agrees with ASCII, and gives each other character one byte or a pair. */
static bool fits(struct text shown, struct text name, bool in_pairs)
{
    while (shown.size > 0 && name.size > 0) {
        uint32_t byte = utf8_next(&shown), wanted = utf8_next(&name);
        if (byte < FIRST_BEYOND_ASCII || wanted < FIRST_BEYOND_ASCII) {
            if (byte >= FIRST_BEYOND_ASCII || wanted >= FIRST_BEYOND_ASCII ||
                ascii_lower((char)byte) != ascii_lower((char)wanted))
                return false;
        } else if (in_pairs && shown.size > 0) {
            utf8_next(&shown);
        }
    }
    return shown.size == 0 && name.size == 0;
}

bool code_page_may_give(struct text shown, struct text name)
{
    return fits(shown, name, false) || fits(shown, name, true);
}
