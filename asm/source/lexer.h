/* Cuts a line of UTF-8 into tokens. Commas are whitespace, and # starts a comment. */
#ifndef PHOBOS_SOURCE_LEXER_H
#define PHOBOS_SOURCE_LEXER_H

#include "source/token.h"

struct lexer {
    struct text line;
    bool forgiving; /* count non-breaking and invisible spaces as whitespace */
    size_t at;

    /* What it has met outside strings and comments. */
    struct text odd_space; /* the first whitespace that MARS does not know, if any */
    bool beyond_ascii;

    const struct dialect *dialect; /* NULL stands for MARS's */
};

/* Reads the next token; false at the end of the line. A sign is always a token of its own, since
 * what it belongs to is known only after substitution. A bad token is the line's last. */
bool lexer_next(struct lexer *lexer, struct token *token);

/* Once lexer_next has returned false: the comment from its #, which is empty if there is none or
 * if a bad token hides it. */
static inline struct text lexer_comment(const struct lexer *lexer)
{
    return text_from(lexer->line, lexer->at);
}

/* Joins each sign to the number that it belongs to, in place. New text goes in `arena`. False when
 * out of memory. */
bool lexer_join_signs(const struct dialect *dialect, struct line *line, struct arena *arena);

/* The size of `text` up to and including the quote that closes a string, or 0 if there is none.
 * The string has been opened before it. */
size_t lexer_string_end(struct text text);

/* The character that a backslash and `c` stand for, or -1 if they are no escape. */
int lexer_escape(char c);

/* Whether a character is some kind of space that MARS does not know. */
bool lexer_is_odd_space(uint32_t code);

#endif
