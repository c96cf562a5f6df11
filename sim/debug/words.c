#include "debug/words.h"

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_not_space(char c)
{
    return !is_space(c);
}

bool words_is_name_char(char c)
{
    char letter = ascii_lower(c);
    return (letter >= 'a' && letter <= 'z') || words_is_digit(c) || c == '_' || c == '.' ||
           c == '$' || (unsigned char)c > 0x7f;
}

static struct text take_bytes(struct text *rest, size_t size)
{
    struct text taken = {rest->data, size};
    if (size > 0)
        *rest = (struct text){rest->data + size, rest->size - size};
    return taken;
}

static struct text take_while(struct text *rest, bool (*wanted)(char c))
{
    size_t size = 0;
    while (size < rest->size && wanted(rest->data[size]))
        size++;
    return take_bytes(rest, size);
}

struct text words_take(struct text *rest)
{
    take_while(rest, is_space);
    return take_while(rest, is_not_space);
}

struct text words_take_name(struct text *rest)
{
    take_while(rest, is_space);
    return take_while(rest, words_is_name_char);
}

bool words_take_symbol(struct text *rest, const char *symbol)
{
    take_while(rest, is_space);
    return text_starts_with(*rest, symbol) && take_bytes(rest, strlen(symbol)).size > 0;
}

bool words_cut_condition(struct text *text, struct text *condition)
{
    for (struct text rest = *text, word; (word = words_take(&rest)).size > 0;) {
        /* Alone, it is a label called "if". */
        if (text_starts_with(word, "if(") || (text_is(word, "if") && text_trim(*text).size > 2)) {
            *condition = (struct text){word.data + 2, word.size - 2 + rest.size};
            text->size = (size_t)(word.data - text->data);
            return true;
        }
    }
    return false;
}

bool words_parse_number(struct text word, uint64_t *number)
{
    int prefix = word.size > 2 && word.data[0] == '0' ? ascii_lower(word.data[1]) : '0';
    unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
    take_bytes(&word, base == 10 ? 0 : 2);
    *number = 0;
    for (size_t i = 0; i < word.size; i++) {
        char c = ascii_lower(word.data[i]);
        unsigned digit = words_is_digit(c) ? (unsigned)(c - '0')
                         : c >= 'a'        ? (unsigned)(c - 'a' + 10)
                                           : base;
        if (digit >= base)
            return false;
        *number = *number > (UINT64_MAX - digit) / base ? UINT64_MAX : *number * base + digit;
    }
    return word.size > 0;
}

bool words_parse_range(struct text word, uint64_t *first, uint64_t *last)
{
    struct text from = words_take_name(&word);
    struct text to = words_take_symbol(&word, "-") ? words_take_name(&word) : from;
    return word.size == 0 && words_parse_number(from, first) && words_parse_number(to, last);
}

bool words_abbreviates(struct text typed, const char *name)
{
    return typed.size > 0 && typed.size <= strlen(name) &&
           memcmp(name, typed.data, typed.size) == 0;
}
