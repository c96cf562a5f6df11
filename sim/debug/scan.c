#include "debug/scan.h"

#include <limits.h>

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_not_space(char c)
{
    return !is_space(c);
}

bool scan_is_name_char(char c)
{
    char letter = ascii_lower(c);
    return (letter >= 'a' && letter <= 'z') || scan_is_digit(c) || c == '_' || c == '.' ||
           c == '$' || (unsigned char)c > 0x7f;
}

static struct text take_bytes(struct text *rest, size_t size)
{
    struct text taken = text_slice(*rest, 0, size);
    *rest = text_from(*rest, size);
    return taken;
}

static struct text take_while(struct text *rest, bool (*wanted)(char c))
{
    size_t size = 0;
    while (size < rest->size && wanted(rest->data[size]))
        size++;
    return take_bytes(rest, size);
}

struct text scan_word(struct text *rest)
{
    take_while(rest, is_space);
    return take_while(rest, is_not_space);
}

struct text scan_name(struct text *rest)
{
    take_while(rest, is_space);
    return take_while(rest, scan_is_name_char);
}

bool scan_symbol(struct text *rest, const char *symbol)
{
    take_while(rest, is_space);
    return text_starts_with(*rest, symbol) && take_bytes(rest, strlen(symbol)).size > 0;
}

bool scan_cut_condition(struct text *text, struct text *condition)
{
    for (struct text rest = *text, word; (word = scan_word(&rest)).size > 0;) {
        /* Alone, it is a label called "if". */
        if (text_starts_with(word, "if(") || (text_is(word, "if") && text_trim(*text).size > 2)) {
            *condition = (struct text){word.data + 2, word.size - 2 + rest.size};
            text->size = (size_t)(word.data - text->data);
            return true;
        }
    }
    return false;
}

/* UINT_MAX for what is no digit in any base. */
static unsigned digit_value(char c)
{
    if (scan_is_digit(c))
        return (unsigned)(c - '0');
    return c >= 'a' ? (unsigned)(c - 'a' + 10) : UINT_MAX;
}

bool scan_parse_number(struct text word, uint64_t *number)
{
    unsigned base = 10;
    if (word.size > 2 && word.data[0] == '0' && ascii_lower(word.data[1]) == 'x')
        base = 16;
    else if (word.size > 2 && word.data[0] == '0' && ascii_lower(word.data[1]) == 'b')
        base = 2;
    if (base != 10)
        take_bytes(&word, 2);
    *number = 0;
    for (size_t i = 0; i < word.size; i++) {
        unsigned digit = digit_value(ascii_lower(word.data[i]));
        if (digit >= base)
            return false;
        *number = *number > (UINT64_MAX - digit) / base ? UINT64_MAX : *number * base + digit;
    }
    return word.size > 0;
}

bool scan_parse_range(struct text word, uint64_t *first, uint64_t *last)
{
    struct text from = scan_name(&word);
    struct text to = scan_symbol(&word, "-") ? scan_name(&word) : from;
    return word.size == 0 && scan_parse_number(from, first) && scan_parse_number(to, last);
}

bool scan_abbreviates(struct text typed, const char *name)
{
    return typed.size > 0 && typed.size <= strlen(name) &&
           memcmp(name, typed.data, typed.size) == 0;
}
