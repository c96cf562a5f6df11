#include "grade/submissions/names.h"

#include "grade/common/words.h"
#include "support/utf8.h"

#include <ctype.h>

enum {
    FIRST_ACCENTED = 0xc0
};

/* The letter under the accent of each character from that on, or a dot. */
static const char unaccented[] = "aaaaaa.ceeeeiiii.nooooo..uuuuy..aaaaaa.ceeeeiiii.nooooo..uuuuy.y"
                                 "aaaaaaccccccccdd..eeeeeeeeeegggggggghh..iiiiiiiii...jjkk.llllll."
                                 "...nnnnnn...oooooo..rrrrrrsssssssstttt..uuuuuuuuuuuuwwyyyzzzzzz.";

static bool is_accent_or_punctuation(uint32_t code)
{
    return (code < FIRST_ACCENTED && !(code < 0x80 && isalnum((int)code))) ||
           (code >= 0x2b0 && code < 0x370) || (code >= 0x2000 && code < 0x2070);
}

static void add_letters(struct buffer *out, struct text text)
{
    while (text.size > 0) {
        uint32_t code = utf8_next(&text), index = code - FIRST_ACCENTED;
        if (is_accent_or_punctuation(code))
            continue;
        if (code < 0x80)
            buffer_add_char(out, ascii_lower((char)code));
        else if (index < strlen(unaccented) && unaccented[index] != '.')
            buffer_add_char(out, unaccented[index]);
        else
            utf8_add(out, code);
    }
}

void name_add_key(struct buffer *out, struct text name)
{
    struct text last = text_split(&name, ',');
    add_letters(out, name);
    add_letters(out, last);
}

bool names_agree(struct text a, struct text b)
{
    struct buffer first = {0}, second = {0};
    name_add_key(&first, a);
    name_add_key(&second, b);
    bool agree = first.size > 0 && text_equal(buffer_text(&first), buffer_text(&second));
    buffer_free(&first);
    buffer_free(&second);
    return agree;
}
