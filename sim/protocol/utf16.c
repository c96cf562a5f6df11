#include "protocol/utf16.h"

#include "support/utf8.h"

static size_t next_units(struct text *text)
{
    return utf8_next(text) > 0xffff ? 2 : 1;
}

size_t utf16_length(struct text text)
{
    size_t units = 0;
    while (text.size > 0)
        units += next_units(&text);
    return units;
}

size_t utf16_offset(struct text text, size_t units)
{
    struct text rest = text;
    for (size_t passed = 0; rest.size > 0;) {
        struct text after = rest;
        passed += next_units(&after);
        if (passed > units)
            break;
        rest = after;
    }
    return text.size - rest.size;
}
