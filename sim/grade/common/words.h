/* Taking text apart, and putting numbers and untrusted text into sentences. */
#ifndef PHOBOS_GRADE_WORDS_H
#define PHOBOS_GRADE_WORDS_H

#include "support/buffer.h"
#include "support/find.h"

#define HASH_START UINT64_C(0xcbf29ce484222325)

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

/* Folds `text` into a fingerprint that is the same on every machine. */
uint64_t text_hash(uint64_t hash, struct text text);

/* Appends the bytes of a file as UTF-8, whichever encoding an editor gave them. */
void add_decoded(struct buffer *out, struct text bytes);

/* Appends `text` in double quotes as one printable line, cut short if it is long. */
void add_quoted(struct buffer *out, struct text text);

/* Appends the lines of `text`, made printable, each after `prefix` and before a newline. */
void add_lines(struct buffer *out, const char *prefix, struct text text);

/* A number of points as text, with at most two decimals: score_text(2.5).digits is "2.5". */
struct score_text {
    char digits[32];
};
struct score_text score_text(double score);

/* Rounds to those two decimals. */
double score_round(double score);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Appends a sentence to `error` and returns false. */
bool fail(struct buffer *error, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
