/* Following the client's edits, and what it tells of the disk. */
#include "protocol/client_paths.h"
#include "protocol/lsp/analyses.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"
#include "protocol/utf16.h"
#include "source/path.h"
#include "support/find.h"

enum {
    FILE_CHANGED = 2 /* and neither made nor deleted */
};

/* The start of a line. Changes come in long runs of neighbours, so each is sought from the last. */
struct bookmark {
    uint32_t line;
    size_t offset;
};

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

static size_t line_end(struct text text, size_t at)
{
    while (at < text.size && !is_line_break(text.data[at]))
        at++;
    return at;
}

static void go_back_a_line(struct text text, struct bookmark *mark)
{
    size_t at = mark->offset - 1;
    if (at > 0 && text.data[at] == '\n' && text.data[at - 1] == '\r')
        at--;
    while (at > 0 && !is_line_break(text.data[at - 1]))
        at--;
    *mark = (struct bookmark){mark->line - 1, at};
}

/* Moves the bookmark to the position's line. What is past an end means that end. */
static size_t seek(struct text text, struct bookmark *mark, struct lsp_position position)
{
    while (mark->line > position.line)
        go_back_a_line(text, mark);
    size_t end = line_end(text, mark->offset);
    while (mark->line < position.line) {
        if (end == text.size)
            return end;
        size_t ending = text_starts_with(text_from(text, end), "\r\n") ? 2 : 1;
        *mark = (struct bookmark){mark->line + 1, end + ending};
        end = line_end(text, mark->offset);
    }
    return mark->offset + utf16_offset(text_slice(text, mark->offset, end), position.character);
}

static void splice(struct buffer *buffer, size_t start, size_t end, struct text text)
{
    size_t tail = buffer->size - end;
    if (!buffer_extend(buffer, text.size + 1))
        return;
    memmove(buffer->data + start + text.size, buffer->data + end, tail);
    memcpy(buffer->data + start, text.data, text.size);
    buffer_truncate(buffer, start + text.size + tail);
}

static void lose_text(struct lsp *lsp, struct lsp_document *document, enum read_status status,
                      const char *cause)
{
    if (document->status == READ_OK)
        lsp_show_message(lsp, LSP_MESSAGE_WARNING,
                         "phobos cannot follow %s until it is opened again: %s",
                         json_string_value(document->uri), cause);
    document->status = status;
    buffer_free(&document->text);
}

static void check_size(struct lsp *lsp, struct lsp_document *document)
{
    size_t total = 0;
    VEC_EACH(struct lsp_document *const, open, &lsp->documents)
        total += (*open)->text.size;
    if (document->text.failed)
        lsp_out_of_memory(lsp);
    else if (document->text.size > LSP_MAX_DOCUMENT_BYTES)
        lose_text(lsp, document, READ_TOO_LARGE, "it is larger than 16 MiB");
    else if (total > LSP_MAX_OPEN_BYTES)
        lose_text(lsp, document, READ_FAILED, "the open documents are larger than 128 MiB");
}

static void set_text(struct lsp_document *document, struct text text)
{
    buffer_free(&document->text);
    buffer_add_text(&document->text, text);
    document->status = READ_OK;
}

/* False if it is not a change. */
static bool apply_change(struct lsp_document *document, struct bookmark *mark, json_t *change)
{
    json_t *text = json_object_get(change, "text");
    json_t *range = json_object_get(change, "range");
    if (!json_is_string(text))
        return false;
    if (!range || json_is_null(range)) {
        set_text(document, text_of_json(text));
        *mark = (struct bookmark){0};
        return true;
    }
    struct lsp_position from, to;
    if (!lsp_read_position(json_object_get(range, "start"), &from) ||
        !lsp_read_position(json_object_get(range, "end"), &to))
        return false;
    if (document->status != READ_OK)
        return true;

    struct text old = buffer_text(&document->text);
    size_t end = seek(old, mark, to);
    size_t start = seek(old, mark, from);
    if (start > end)
        return false;
    if (mark->line > 0)
        go_back_a_line(old, mark); /* the change may join a CR before it to an LF */
    splice(&document->text, start, end, text_of_json(text));
    return true;
}

/* The open document that a notification names, or NULL. */
static struct lsp_document *named_document(struct lsp_call *call)
{
    const char *path = lsp_document_path(call);
    struct lsp_document *document = path ? lsp_document_at(call->lsp, path) : NULL;
    if (!path && !call->error)
        lsp_out_of_memory(call->lsp);
    else if (path && !document)
        lsp_fail(call, LSP_INVALID_PARAMS, "the document is not open");
    return document;
}

void lsp_did_open(struct lsp_call *call)
{
    struct lsp *lsp = call->lsp;
    json_t *item = json_object_get(call->params, "textDocument");
    json_t *text = json_object_get(item, "text");
    json_t *version = json_object_get(item, "version");
    if (!json_is_string(text) || !json_is_integer(version)) {
        lsp_fail(call, LSP_INVALID_PARAMS, "textDocument must have a text and a version");
        return;
    }
    const char *path = lsp_document_path(call);
    if (call->error)
        return;
    struct lsp_document *document = path ? lsp_document_at(lsp, path) : NULL;
    if (!document && lsp->documents.count == LSP_MAX_DOCUMENTS) {
        if (!lsp->documents_refused)
            lsp_show_message(lsp, LSP_MESSAGE_WARNING, "phobos follows at most %d open documents",
                             LSP_MAX_DOCUMENTS);
        lsp->documents_refused = true;
        return;
    }
    if (path && !document)
        document = lsp_document_add(lsp, path, json_object_get(item, "uri"));
    if (!document) {
        lsp_out_of_memory(lsp);
        return;
    }
    document->version = json_integer_value(version);
    set_text(document, text_of_json(text));
    check_size(lsp, document);
    lsp_forget_all(lsp);
}

void lsp_did_change(struct lsp_call *call)
{
    struct lsp_document *document = named_document(call);
    if (!document)
        return;
    json_t *version = lsp_member(call->params, "textDocument.version");
    json_t *changes = json_object_get(call->params, "contentChanges");
    struct bookmark mark = {0};
    bool sound = json_is_integer(version) && json_is_array(changes);
    for (size_t i = 0; sound && i < json_array_size(changes) && !document->text.failed; i++)
        sound = apply_change(document, &mark, json_array_get(changes, i));
    if (json_is_integer(version))
        document->version = json_integer_value(version);
    if (sound)
        check_size(call->lsp, document);
    else
        lose_text(call->lsp, document, READ_FAILED, "the editor sent a malformed change");
    lsp_forget_file(call->lsp, document->path);
}

/* Not every client watches files, so opening, saving and closing all take a new look at the disk.
 */
void lsp_did_save(struct lsp_call *call)
{
    lsp_forget_all(call->lsp);
}

void lsp_did_close(struct lsp_call *call)
{
    struct lsp_document *document = named_document(call);
    if (!document)
        return;
    lsp_document_remove(call->lsp, document);
    lsp_forget_all(call->lsp);
}

/* What comes or goes may be a folder, or the file that an .include has been missing. */
static bool matters(const struct lsp *lsp, const char *path, bool only_changed)
{
    if (path_is_source(path_name(text_of(path))) || lsp_file_is_used(lsp, path))
        return true;
    return !only_changed && !text_has(text_of(path), "/.git/");
}

void lsp_did_change_watched_files(struct lsp_call *call)
{
    struct lsp *lsp = call->lsp;
    json_t *changes = json_object_get(call->params, "changes");
    struct buffer path = {0};
    bool changed = false;
    for (size_t i = 0; i < json_array_size(changes) && !changed; i++) {
        json_t *change = json_array_get(changes, i);
        buffer_truncate(&path, 0);
        changed = path_from_uri(&path, text_of_json(json_object_get(change, "uri")),
                                lsp->server.surroundings->windows) &&
                  matters(lsp, buffer_string(&path),
                          json_integer_value(json_object_get(change, "type")) == FILE_CHANGED);
    }
    buffer_free(&path);
    if (changed)
        lsp_forget_all(lsp);
}
