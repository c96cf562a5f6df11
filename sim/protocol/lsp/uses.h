/* Every place where a name is written. A file may be shared, so they may lie in several programs.
 */
#ifndef PHOBOS_PROTOCOL_LSP_USES_H
#define PHOBOS_PROTOCOL_LSP_USES_H

#include "protocol/lsp/analyses.h"

struct lsp_user {
    const struct lsp_analysis *analysis;
    const char *path; /* of a file whose analysis it is */
};

/* Zeroed, it is empty. It borrows from the call, and from the server's analyses. */
struct lsp_uses {
    VEC(struct name_occurrence) places; /* each once, in order of path and place */
    VEC(struct lsp_user) programs;      /* those that have one of their files */
    bool incomplete;                    /* there was too much source to be searched */
    struct lsp *widened;                /* the server, if more folders came into its cache */
    struct map known;                   /* the places, and the paths of their files */
};

/* The first occurrence at the call's cursor, if it stands for something. */
const struct name_occurrence *lsp_name_at_cursor(const struct lsp_call *call);

/* Finds the uses of `name`, in the call's own program or in `all_programs`. False when out of
 * memory; free them either way. */
bool lsp_uses_find(struct lsp_uses *uses, struct lsp_call *call, const struct name_occurrence *name,
                   bool all_programs);

/* The server may forget its analyses, so the call's own is not to be used afterwards. */
void lsp_uses_free(struct lsp_uses *uses);

#endif
