/* Between spans and the protocol's positions, ranges and edits. */
#ifndef PHOBOS_PROTOCOL_LSP_POSITIONS_H
#define PHOBOS_PROTOCOL_LSP_POSITIONS_H

#include "protocol/lsp/state.h"

/* Both count from 0, and a character is a UTF-16 code unit. */
struct lsp_position {
    uint32_t line, character;
};

/* Remembers how far it has measured, so that many spans along a line cost one pass. Zeroed, it is
 * ready. */
struct lsp_ruler {
    struct span measured; /* its offset is all that counts of the line */
    uint32_t characters;
};

bool lsp_read_position(json_t *json, struct lsp_position *position);

/* Reads the position that `member` of the parameters holds, as an empty span in the call's file.
 * False, with the call failed, if there is none. */
bool lsp_read_place(struct lsp_call *call, const char *member, struct span *place);

/* Likewise for the two ends of the member "range". */
bool lsp_read_range(struct lsp_call *call, struct span *start, struct span *end);

/* Of the start of a span. That of a whole file starts at the top. */
struct lsp_position lsp_measure(struct lsp_ruler *ruler, struct span span);

static inline struct span lsp_span_end(struct span span)
{
    span.offset += span.size;
    span.size = 0;
    return span;
}

/* A line, less the blanks at its ends. */
struct span lsp_line_span(const struct source_file *file, uint32_t line);

static inline bool lsp_same_place(struct span a, struct span b)
{
    return a.file == b.file && a.line == b.line && a.offset == b.offset;
}

/* `ruler` may be NULL. */
json_t *lsp_range(struct lsp_ruler *ruler, struct span span);
json_t *lsp_location(const struct lsp *lsp, struct lsp_ruler *ruler, struct span span);
json_t *lsp_text_edit(struct lsp_ruler *ruler, struct span span, struct text text);

/* From the start of one span to the end of another. */
json_t *lsp_range_over(struct span first, struct span last);

struct lsp_edit {
    struct span span;
    struct text text;
};

/* A WorkspaceEdit, in the form that the client takes. */
json_t *lsp_workspace_edit(const struct lsp *lsp, const struct lsp_edit edits[], size_t count);

#endif
