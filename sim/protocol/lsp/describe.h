/* What hovers, completions and the outline say of the things that a program names. */
#ifndef PHOBOS_PROTOCOL_LSP_DESCRIBE_H
#define PHOBOS_PROTOCOL_LSP_DESCRIBE_H

#include "assemble/language.h"
#include "protocol/lsp/markup.h"

void lsp_describe_form(struct lsp_markup *markup, const struct language_form *form);

/* Every form of a mnemonic. */
void lsp_describe_mnemonic(struct lsp_markup *markup, const struct dialect *dialect,
                           struct text mnemonic);

/* The line that defines a name, and the comment that belongs to it. */
void lsp_describe_definition(struct lsp_markup *markup, const struct name_definition *definition);

/* That line from the statement's start to its comment, cut short if it is long. */
struct text lsp_definition_text(const struct name_definition *definition);

/* A phrase such as "global label". */
const char *lsp_definition_kind(const struct name_definition *definition);

bool lsp_labels_data(const struct name_definition *definition);

/* Stores the names of a macro's parameters, in order and at most `most`, and returns how many. */
size_t lsp_macro_parameters(const struct name_definition *macro, struct text parameters[],
                            size_t most);

#endif
