/* Text for a hover or a completion, in Markdown or plain. Whatever is put in stays text. */
#ifndef PHOBOS_PROTOCOL_LSP_MARKUP_H
#define PHOBOS_PROTOCOL_LSP_MARKUP_H

#include "protocol/lsp/state.h"

/* Zeroed apart from `markdown`, it is empty. */
struct lsp_markup {
    bool markdown;
    struct buffer text;
};

/* Adds a paragraph of the engine's own words. What a user wrote belongs in a block, since clients
 * make links of some prose. */
void lsp_markup_prose(struct lsp_markup *markup, const char *format, ...) PRINTF_LIKE(2, 3);

/* Add lines that are shown as they are: as assembly, or without colours. */
void lsp_markup_code(struct lsp_markup *markup, struct text lines);
void lsp_markup_verbatim(struct lsp_markup *markup, struct text lines);

/* Frees the markup and returns it as MarkupContent. */
json_t *lsp_markup_finish(struct lsp_markup *markup);

#endif
