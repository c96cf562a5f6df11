#include "support/text.h"

#include "support/find.h"

bool text_equal_nocase(struct text a, struct text b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++) {
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i]))
            return false;
    }
    return true;
}

bool text_starts_with(struct text text, const char *prefix)
{
    size_t size = strlen(prefix);
    return text.size >= size && text_is((struct text){text.data, size}, prefix);
}

bool text_ends_with_nocase(struct text text, const char *suffix)
{
    struct text end = text_of(suffix);
    return text.size >= end.size &&
           text_equal_nocase((struct text){text.data + text.size - end.size, end.size}, end);
}

struct text text_trim(struct text text)
{
    while (text.size > 0 && (unsigned char)text.data[text.size - 1] <= ' ')
        text.size--;
    while (text.size > 0 && (unsigned char)text.data[0] <= ' ') {
        text.data++;
        text.size--;
    }
    return text;
}

struct text text_trim_blanks(struct text text)
{
    while (text.size > 0 && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = text_from(text, 1);
    while (text.size > 0 && (text.data[text.size - 1] == ' ' || text.data[text.size - 1] == '\t'))
        text.size--;
    return text;
}

struct text text_slice(struct text text, size_t start, size_t end)
{
    if (!text.data)
        return text_of("");
    if (end > text.size)
        end = text.size;
    if (start > end)
        start = end;
    return (struct text){text.data + start, end - start};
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
        if (text_is_word_byte(c))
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
