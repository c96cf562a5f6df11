/* The documents that the client has open, and the files as they are with those laid over the disk.
 * Within the server everything is known by its path. */
#ifndef PHOBOS_PROTOCOL_LSP_DOCUMENTS_H
#define PHOBOS_PROTOCOL_LSP_DOCUMENTS_H

#include "protocol/lsp/state.h"

#define LSP_BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    LSP_MAX_DOCUMENTS = 1000,
    LSP_MAX_DOCUMENT_BYTES = 16 << 20,
    LSP_MAX_OPEN_BYTES = 128 << 20, /* of all documents together */
};

struct lsp_document {
    const char *path;
    json_t *uri; /* as the client spells it */
    json_int_t version;
    struct buffer text;
    enum read_status status; /* unless it is READ_OK, the text was lost */

    /* What it belongs to, unless the analysis is NULL. */
    struct project project;
    struct lsp_analysis *analysis;

    struct arena arena;
};

/* The path for the call's textDocument.uri, which lasts as long as the call. NULL if it fails.
 *
 * What is no file, such as an untitled buffer, gets a name in the server's own folder. */
const char *lsp_document_path(struct lsp_call *call);

/* Whether the path is such a name. */
bool lsp_is_untitled(const char *path);

/* What to call a file in a message. */
struct text lsp_file_name(const char *path);

/* The open document, or NULL. */
struct lsp_document *lsp_document_at(const struct lsp *lsp, const char *path);

/* Adds an empty document. NULL when out of memory. */
struct lsp_document *lsp_document_add(struct lsp *lsp, const char *path, json_t *uri);
void lsp_document_remove(struct lsp *lsp, struct lsp_document *document);

/* Whether the server has the text of every document that is open. */
bool lsp_documents_in_step(const struct lsp *lsp);

/* A new reference to the URI by which the client knows a file. */
json_t *lsp_uri(const struct lsp *lsp, const char *path);

struct file_reader lsp_overlay(struct lsp *lsp);

/* Whether edits to a program's copy of a file would come out right. A closed file is read again. */
enum lsp_editability {
    LSP_EDITABLE,
    LSP_STALE,
    LSP_NOT_UNICODE, /* an editor would open it as UTF-8, and save U+FFFD for the other bytes */
};
enum lsp_editability lsp_editability(struct lsp *lsp, const struct source_file *file);

/* The reason for a refusal, with a place for the file's name. */
#define LSP_NOT_UNICODE_FORMAT \
    "%.*s is not UTF-8, so an edit could spoil it; save it as UTF-8 first"

/* Reads and decodes a file for as long as the call lasts. NULL if that fails. */
const struct source_file *lsp_read_file(struct lsp_call *call, const char *path);

#endif
