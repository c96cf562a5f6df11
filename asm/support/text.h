/* A borrowed run of bytes, which need not end in NUL, and taking it apart. find.h searches text,
 * buffer.h builds it, and utf8.h knows its characters and makes it safe to show. */
#ifndef PHOBOS_SUPPORT_TEXT_H
#define PHOBOS_SUPPORT_TEXT_H

#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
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

static inline bool ascii_is_space(char c)
{
    return isspace((unsigned char)c);
}

/* Whether `c` is a letter or a digit. Every byte beyond ASCII counts as part of a letter. */
static inline bool text_is_word_byte(char c)
{
    return isalnum((unsigned char)c) || (c & 0x80);
}

/* Compares without regard to the case of ASCII letters. */
bool text_equal_nocase(struct text a, struct text b);

bool text_starts_with(struct text text, const char *prefix);
bool text_ends_with_nocase(struct text text, const char *suffix);

/* Drops spaces and control characters from both ends. */
struct text text_trim(struct text text);

/* Drops only spaces and tabs. */
struct text text_trim_blanks(struct text text);

/* The bytes from `start` up to `end`, both cut to the size of the text. */
struct text text_slice(struct text text, size_t start, size_t end);

static inline struct text text_from(struct text text, size_t start)
{
    return text_slice(text, start, text.size);
}

/* Removes and returns what comes before the next `separator`, and drops the separator. */
struct text text_split(struct text *text, char separator);

/* Whether `name` ends in one of the `endings`, which spaces separate. Case does not matter. */
bool text_ends_with_any(struct text name, const char *endings);

/* Whether two texts are the same apart from case, spaces and punctuation. */
bool text_equal_letters(struct text a, struct text b);

#define TEXT_HASH_START UINT64_C(0xcbf29ce484222325)

/* Folds `text` into a fingerprint that is the same on every machine. */
uint64_t text_hash(uint64_t hash, struct text text);

/* The ending of a noun that follows `count`. */
static inline const char *text_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
