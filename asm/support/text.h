/* A borrowed run of bytes, which need not end in NUL. */
#ifndef PHOBOS_SUPPORT_TEXT_H
#define PHOBOS_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct text {
    const char *data; /* may be NULL when size is 0 */
    size_t size;
};

/* The two arguments of a "%.*s" conversion. */
#define TEXT_ARG(text) (int)(text).size, ((text).data ? (text).data : "")

static inline struct text text_of(const char *string)
{
    return (struct text){string, strlen(string)};
}

static inline bool text_equal(struct text a, struct text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool text_is(struct text text, const char *string)
{
    return text_equal(text, text_of(string));
}

static inline char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Compares without regard to the case of ASCII letters. */
bool text_equal_nocase(struct text a, struct text b);

bool text_starts_with(struct text text, const char *prefix);
bool text_ends_with_nocase(struct text text, const char *suffix);

/* Drops spaces and control characters from both ends. */
struct text text_trim(struct text text);

#endif
