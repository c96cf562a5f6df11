#include "protocol/lsp/documents.h"

#include "protocol/client_paths.h"
#include "source/encoding.h"
#include "source/path.h"
#include "support/utf8.h"

#define UNTITLED_PREFIX ".untitled-"

enum {
    SMALL_FILE_BYTES = 16 << 10
};

/* Paths */

const char *lsp_document_path(struct lsp_call *call)
{
    const struct surroundings *surroundings = call->lsp->server.surroundings;
    struct text uri = text_of_json(lsp_member(call->params, "textDocument.uri"));
    if (uri.size == 0 || memchr(uri.data, '\0', uri.size)) {
        lsp_fail(call, LSP_INVALID_PARAMS, "textDocument.uri must be a URI");
        return NULL;
    }
    struct buffer name = {0};
    struct buffer path = {0};
    if (!path_from_uri(&name, uri, surroundings->windows)) {
        buffer_printf(&name, "%s/" UNTITLED_PREFIX, surroundings->folder);
        for (size_t i = 0; i < uri.size; i++) {
            if (strchr("/%", uri.data[i]))
                buffer_printf(&name, "%%%02X", (unsigned)uri.data[i]);
            else
                buffer_add_char(&name, uri.data[i]);
        }
    }
    path_join(&path, text_of(""), buffer_text(&name));
    const char *kept = NULL;
    if (!name.failed && !path.failed)
        kept = arena_copy(&call->arena, buffer_text(&path));
    buffer_free(&name);
    buffer_free(&path);
    return kept;
}

bool lsp_is_untitled(const char *path)
{
    return text_starts_with(path_name(text_of(path)), UNTITLED_PREFIX);
}

struct text lsp_file_name(const char *path)
{
    struct text name = path_name(text_of(path));
    if (lsp_is_untitled(path))
        text_split(&name, ':'); /* the prefix, and the scheme of the URI */
    return name;
}

json_t *lsp_uri(const struct lsp *lsp, const char *path)
{
    const struct lsp_document *document = lsp_document_at(lsp, path);
    if (document)
        return json_incref(document->uri);
    struct buffer uri = {0};
    path_to_uri(&uri, text_of(path), lsp->server.surroundings->windows);
    return json_of_buffer(&uri);
}

/* Documents */

struct lsp_document *lsp_document_at(const struct lsp *lsp, const char *path)
{
    VEC_EACH(struct lsp_document *const, document, &lsp->documents) {
        if (strcmp((*document)->path, path) == 0)
            return *document;
    }
    return NULL;
}

static void document_free(struct lsp_document *document)
{
    json_decref(document->uri);
    buffer_free(&document->text);
    project_free(&document->project);
    arena_free(&document->arena);
    free(document);
}

struct lsp_document *lsp_document_add(struct lsp *lsp, const char *path, json_t *uri)
{
    struct lsp_document *document = calloc(1, sizeof *document);
    if (!document)
        return NULL;
    document->path = arena_copy(&document->arena, text_of(path));
    document->uri = json_incref(uri);
    if (document->path && VEC_PUSH(&lsp->documents, document))
        return document;
    document_free(document);
    return NULL;
}

void lsp_document_remove(struct lsp *lsp, struct lsp_document *document)
{
    size_t kept = 0;
    VEC_EACH(struct lsp_document *, other, &lsp->documents) {
        if (*other != document)
            lsp->documents.items[kept++] = *other;
    }
    lsp->documents.count = kept;
    document_free(document);
}

bool lsp_documents_in_step(const struct lsp *lsp)
{
    VEC_EACH(struct lsp_document *const, document, &lsp->documents) {
        if ((*document)->status != READ_OK)
            return false;
    }
    return !lsp->documents_refused;
}

/* The overlay */

static enum read_status read_document(const struct lsp_document *document, size_t most,
                                      struct buffer *out)
{
    if (document->status != READ_OK)
        return document->status;
    if (document->text.size > most)
        return READ_TOO_LARGE;

    /* Decoding drops one mark, but the client counts its own among the first line's columns. */
    if (text_starts_with(buffer_text(&document->text), LSP_BYTE_ORDER_MARK))
        buffer_add_string(out, LSP_BYTE_ORDER_MARK);
    buffer_add_text(out, buffer_text(&document->text));
    return READ_OK;
}

/* Whether `path` is an open document's in another letter case, which Windows and macOS accept. */
static bool misspells_document(const struct lsp *lsp, const char *path)
{
    bool misspelt = false;
    VEC_EACH(struct lsp_document *const, document, &lsp->documents) {
        if (misspelt || !text_equal_nocase(text_of((*document)->path), text_of(path)))
            continue;
        struct buffer spelt = {0};
        buffer_add_string(&spelt, path);
        path_match_case(&lsp->overlay, &spelt);
        misspelt = text_is(buffer_text(&spelt), (*document)->path);
        buffer_free(&spelt);
    }
    return misspelt;
}

/* A pipe or a device counts as empty. Reading it could take the client's own messages. */
static enum read_status read_stored(const struct file_reader *disk, const char *path, size_t most,
                                    struct buffer *out)
{
    struct buffer start = {0};
    enum read_status status = disk->peek(disk->context, path, SMALL_FILE_BYTES, &start);
    if (status == READ_OK && (start.size == SMALL_FILE_BYTES || start.size > most))
        status = disk->read(disk->context, path, most, out);
    else if (status == READ_OK)
        buffer_add_text(out, buffer_text(&start));
    buffer_free(&start);
    return status;
}

static enum read_status read_overlaid(void *context, const char *path, size_t most,
                                      struct buffer *out)
{
    const struct lsp *lsp = context;
    const struct lsp_document *document = lsp_document_at(lsp, path);
    if (document)
        return read_document(document, most, out);
    if (misspells_document(lsp, path))
        return READ_MISSING; /* so the assembler tries again with the right spelling */

    return read_stored(lsp->server.surroundings->reader, path, most, out);
}

static bool has_name(const struct buffer *names, struct text wanted)
{
    for (struct text name = {0}; path_next_name(names, &name);) {
        if (text_equal(name, wanted))
            return true;
    }
    return false;
}

/* A document that has never been saved is in its folder all the same. */
static enum read_status list_overlaid(void *context, const char *folder, struct buffer *names)
{
    const struct lsp *lsp = context;
    const struct file_reader *disk = lsp->server.surroundings->reader;
    enum read_status status = disk->list(disk->context, folder, names);
    struct buffer own_folder = {0};
    VEC_EACH(struct lsp_document *const, document, &lsp->documents) {
        struct text path = text_of((*document)->path);
        struct text name = path_name(path);
        path_join(&own_folder, path_folder(path), text_of(""));
        if (!text_is(buffer_text(&own_folder), folder) || lsp_is_untitled(path.data))
            continue;
        status = READ_OK;
        if (!has_name(names, name))
            buffer_add(names, name.data, name.size + 1);
    }
    buffer_free(&own_folder);
    return status;
}

struct file_reader lsp_overlay(struct lsp *lsp)
{
    return (struct file_reader){lsp, read_overlaid, list_overlaid};
}

enum lsp_editability lsp_editability(struct lsp *lsp, const struct source_file *file)
{
    if (lsp_document_at(lsp, file->path))
        return LSP_EDITABLE;
    struct buffer bytes = {0};
    struct buffer decoded = {0};
    enum read_status status = read_overlaid(lsp, file->path, LSP_MAX_DOCUMENT_BYTES, &bytes);
    struct text stored = buffer_text(&bytes);
    encoding_decode(&decoded, stored);
    enum lsp_editability editability = LSP_EDITABLE;
    if (status != READ_OK || !text_equal(buffer_text(&decoded), file->text))
        editability = LSP_STALE;
    else if (!encoding_is_utf16(encoding_detect(stored)) && !utf8_is_valid(stored))
        editability = LSP_NOT_UNICODE;
    buffer_free(&bytes);
    buffer_free(&decoded);
    return editability;
}

const struct source_file *lsp_read_file(struct lsp_call *call, const char *path)
{
    struct buffer bytes = {0};
    struct buffer decoded = {0};
    const struct source_file *file = NULL;
    enum read_status status = read_overlaid(call->lsp, path, LSP_MAX_DOCUMENT_BYTES, &bytes);
    encoding_decode(&decoded, buffer_text(&bytes));
    struct text text = {arena_copy(&call->arena, buffer_text(&decoded)), decoded.size};
    if (status != READ_OK)
        lsp_fail(call, LSP_REQUEST_FAILED, "cannot read %s: %s", path, read_status_text(status));
    else if (!bytes.failed && !decoded.failed && text.data)
        file = source_file_new(&call->arena, path, text);
    buffer_free(&bytes);
    buffer_free(&decoded);
    return file;
}
