/* Cures for bad tokens and odd spaces. Each function offers a fix if the rest of the line leaves no
 * doubt about it. A `line` is as it was written, and ends with the bad token. A `span` is that of
 * the character in it that is wrong. */
#ifndef PHOBOS_SOURCE_TOKEN_FIXES_H
#define PHOBOS_SOURCE_TOKEN_FIXES_H

#include "source/source.h"

/* The token opens with a semicolon, or with two slashes. */
void token_fix_line_comment(struct source *source, struct diagnostic *to, struct line line);

/* It opens a comment in the style of C, which ends on the line `last`. */
void token_fix_block_comment(struct source *source, struct diagnostic *to, struct line line,
                             uint32_t last);

/* It opens with a straight single quote. */
void token_fix_character(struct source *source, struct diagnostic *to, struct line line);

/* It is a product of integers, perhaps. */
void token_fix_product(struct source *source, struct diagnostic *to, struct line line);

/* `string` is the text of a token that has no closing quote. */
void token_fix_open_string(struct source *source, struct diagnostic *to, struct text string);

void token_fix_curly_quotes(struct source *source, struct diagnostic *to, struct line line,
                            struct span span);
void token_fix_brackets(struct source *source, struct diagnostic *to, struct line line,
                        struct span span);
void token_fix_assignment(struct source *source, struct diagnostic *to, struct span span);

/* Makes ordinary all the odd spaces that stand between the tokens of a file. */
void token_fix_odd_spaces(struct source *source, struct diagnostic *to,
                          const struct source_file *file);

#endif
