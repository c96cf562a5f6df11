/* Where in its statement a place is, judged from the tokens of one line that may be half typed. */
#ifndef PHOBOS_PROTOCOL_LSP_CURSOR_H
#define PHOBOS_PROTOCOL_LSP_CURSOR_H

#include "assemble/language.h"

struct lsp_cursor {
    const struct dialect *dialect;
    bool in_code; /* and not in a comment, in quotes or after a bad token */

    /* The word that the place touches. If there is none, the span is empty and so is the token. */
    struct span word;
    struct token token;

    /* Of the statement, as far as it comes before the word. An operation is a mnemonic, a directive
     * or a macro's name; its token is empty if the word stands in its place. */
    struct token operation;
    struct token operands[LANGUAGE_MOST_OPERANDS]; /* the first token of each */
    size_t operand;                                /* the word's, from 0 */
    bool in_brackets;                              /* of an address */
    bool after_sign;
    bool ends_statement; /* no token follows the word */

    /* Of the operation, if it is a mnemonic. */
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t form_count;
};

struct lsp_cursor lsp_cursor_at(const struct dialect *dialect, struct span place);

/* What any form of the mnemonic takes at the word, as enum language_takes. */
unsigned lsp_cursor_takes(const struct lsp_cursor *cursor);

/* Whether the lines above a place leave no doubt that it is in a data segment. */
bool lsp_is_among_data(const struct dialect *dialect, struct span place);

#endif
