/* The programs that documents belong to, assembled. An analysis is dropped as soon as a file of it
 * changes, and made when it is next asked for, so none is ever stale. */
#ifndef PHOBOS_PROTOCOL_LSP_ANALYSES_H
#define PHOBOS_PROTOCOL_LSP_ANALYSES_H

#include "protocol/lsp/state.h"

struct lsp_analysis {
    struct buffer modules; /* their paths, each with a NUL after it */
    struct program *program;
    struct diagnostics messages;
    struct name_index names;
    bool open; /* an open document belongs to it */
};

/* Assembles a project that the server does not keep. NULL when out of memory. */
struct lsp_analysis *lsp_analysis_new(const struct project *project,
                                      const struct settings *settings,
                                      const struct file_reader *reader);
void lsp_analysis_free(struct lsp_analysis *analysis);

/* The program's copy of a file, or NULL. */
const struct source_file *lsp_analysis_file(const struct lsp_analysis *analysis, const char *path);

/* Finds the project of a file, as project_find does. */
bool lsp_find_project(struct lsp *lsp, const char *path, struct sibling_cache *siblings,
                      struct project *project);

/* That of the program that any file belongs to. It lasts until the server forgets something or
 * works. NULL when out of memory. */
const struct lsp_analysis *lsp_analysis_of(struct lsp *lsp, const char *path);

/* Sets the call's analysis and file from its textDocument. False if that fails. */
bool lsp_find_document(struct lsp_call *call);

/* Assembles at most one program. True once every document has its analysis, and no other is left.
 */
bool lsp_analyse_documents(struct lsp *lsp);

bool lsp_file_is_used(const struct lsp *lsp, const char *path);

/* Drops what depends on the text of a document, or on anything at all. */
void lsp_forget_file(struct lsp *lsp, const char *path);
void lsp_forget_all(struct lsp *lsp);

#endif
