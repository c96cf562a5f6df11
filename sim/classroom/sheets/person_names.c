#include "classroom/sheets/person_names.h"

#include "support/find.h"
#include "support/utf8.h"

#include <utf8proc.h>

enum {
    LONGEST_DECOMPOSITION = 18, /* in all of Unicode */
    LONGEST_NAME = 256,
};

/* Marks count, since in many scripts they are the vowels, but not the accents of European letters.
 * Modifier letters are mostly apostrophes. */
static bool is_telling(utf8proc_int32_t code)
{
    if (code >= 0x2b0 && code < 0x370)
        return false;
    char kind = utf8proc_category_string(code)[0];
    return kind == 'L' || kind == 'M' || kind == 'N';
}

void person_name_add_letters(struct buffer *out, struct text text)
{
    while (text.size > 0) {
        utf8proc_int32_t parts[LONGEST_DECOMPOSITION];
        utf8proc_ssize_t count =
            utf8proc_decompose_char((utf8proc_int32_t)utf8_next(&text), parts, COUNT_OF(parts),
                                    UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);
        for (utf8proc_ssize_t i = 0; i < count && i < LONGEST_DECOMPOSITION; i++) {
            if (is_telling(parts[i]))
                utf8_add(out, (uint32_t)parts[i]);
        }
    }
}

void person_name_add_key(struct buffer *out, struct text name)
{
    struct text last = text_split(&name, ',');
    person_name_add_letters(out, name);
    person_name_add_letters(out, last);
}

bool person_names_agree(struct text a, struct text b)
{
    struct buffer first = {0}, second = {0};
    person_name_add_key(&first, a);
    person_name_add_key(&second, b);
    bool agree = first.size > 0 && text_equal(buffer_text(&first), buffer_text(&second));
    buffer_free(&first);
    buffer_free(&second);
    return agree;
}

bool person_name_holds(struct text whole, struct text part, size_t least)
{
    struct buffer outer = {0}, inner = {0};
    person_name_add_letters(&outer, whole);
    person_name_add_letters(&inner, part);
    bool holds =
        inner.size >= least && text_find(buffer_text(&outer), buffer_text(&inner)) != NOT_FOUND;
    buffer_free(&outer);
    buffer_free(&inner);
    return holds;
}

/* An initial is not a word. */
static bool has_word_of(struct text name, struct text other)
{
    while (other.size > 0) {
        if (person_name_holds(name, text_split(&other, ' '), 2))
            return true;
    }
    return false;
}

bool person_names_overlap(struct text a, struct text b)
{
    a = text_slice(a, 0, LONGEST_NAME);
    b = text_slice(b, 0, LONGEST_NAME);
    return person_names_agree(a, b) || has_word_of(a, b) || has_word_of(b, a);
}
