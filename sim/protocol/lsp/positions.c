#include "protocol/lsp/positions.h"

#include "protocol/lsp/documents.h"
#include "protocol/utf16.h"

static bool read_count(json_t *json, uint32_t *count)
{
    json_int_t value = json_integer_value(json);
    if (!json_is_integer(json) || value < 0)
        return false;
    *count = value < INT32_MAX ? (uint32_t)value : INT32_MAX;
    return true;
}

bool lsp_read_position(json_t *json, struct lsp_position *position)
{
    return read_count(json_object_get(json, "line"), &position->line) &&
           read_count(json_object_get(json, "character"), &position->character);
}

bool lsp_read_place(struct lsp_call *call, const char *member, struct span *place)
{
    struct lsp_position position;
    if (!lsp_read_position(lsp_member(call->params, member), &position)) {
        lsp_fail(call, LSP_INVALID_PARAMS, "%s must have a line and a character, from 0", member);
        return false;
    }
    uint32_t line = position.line + 1;
    size_t offset = utf16_offset(source_line(call->file, line), position.character);
    *place = (struct span){call->file, .line = line, .offset = (uint32_t)offset};
    return true;
}

bool lsp_read_range(struct lsp_call *call, struct span *start, struct span *end)
{
    return lsp_read_place(call, "range.start", start) && lsp_read_place(call, "range.end", end);
}

struct lsp_position lsp_measure(struct lsp_ruler *ruler, struct span span)
{
    struct span last = ruler->measured;
    if (span.line == 0)
        return (struct lsp_position){0};
    if (last.file != span.file || last.line != span.line || last.offset > span.offset)
        *ruler = (struct lsp_ruler){0};
    struct text line = source_line(span.file, span.line);
    ruler->characters +=
        (uint32_t)utf16_length(text_slice(line, ruler->measured.offset, span.offset));
    ruler->measured = span;
    return (struct lsp_position){span.line - 1, ruler->characters};
}

struct span lsp_line_span(const struct source_file *file, uint32_t line)
{
    struct text whole = source_line(file, line);
    struct text kept = text_trim(whole);
    struct span span = {file, .line = line, .size = (uint32_t)kept.size};
    if (kept.size > 0)
        span.offset = (uint32_t)(kept.data - whole.data);
    return span;
}

static json_t *range_of(struct lsp_ruler *ruler, struct span first, struct span last)
{
    struct lsp_position start = lsp_measure(ruler, first);
    struct lsp_position end = lsp_measure(ruler, lsp_span_end(last));
    return json_pack("{s{si si} s{si si}}", "start", "line", (int)start.line, "character",
                     (int)start.character, "end", "line", (int)end.line, "character",
                     (int)end.character);
}

json_t *lsp_range_over(struct span first, struct span last)
{
    return range_of(&(struct lsp_ruler){0}, first, last);
}

json_t *lsp_range(struct lsp_ruler *ruler, struct span span)
{
    if (!ruler)
        return lsp_range_over(span, span);
    return range_of(ruler, span, span);
}

json_t *lsp_location(const struct lsp *lsp, struct lsp_ruler *ruler, struct span span)
{
    return json_pack("{so so}", "uri", lsp_uri(lsp, span.file->path), "range",
                     lsp_range(ruler, span));
}

json_t *lsp_text_edit(struct lsp_ruler *ruler, struct span span, struct text text)
{
    return json_pack("{so so}", "range", lsp_range(ruler, span), "newText", json_of_text(text));
}

/* Appends to the list that an object has for `path`. False when out of memory. */
static bool add_by_path(json_t *lists, const char *path, json_t *item)
{
    if (!json_object_get(lists, path))
        json_object_set_new_nocheck(lists, path, json_array());
    return json_array_append_new(json_object_get(lists, path), item) == 0;
}

/* The version lets the client refuse an edit of text that it no longer has. */
static json_t *document_edit(const struct lsp *lsp, const char *path, json_t *edits)
{
    const struct lsp_document *document = lsp_document_at(lsp, path);
    json_t *version = document ? json_integer(document->version) : json_null();
    return json_pack("{s{so so} sO}", "textDocument", "uri", lsp_uri(lsp, path), "version", version,
                     "edits", edits);
}

static json_t *edit_of_lists(const struct lsp *lsp, json_t *lists)
{
    const char *path;
    json_t *edits;
    if (lsp->client.document_changes) {
        json_t *documents = json_array();
        json_object_foreach(lists, path, edits)
        {
            lsp_append(&documents, document_edit(lsp, path, edits));
        }
        return json_pack("{so}", "documentChanges", documents);
    }
    json_t *changes = json_object();
    json_object_foreach(lists, path, edits)
    {
        json_t *uri = lsp_uri(lsp, path);
        lsp_set(&changes, json_string_value(uri), json_incref(edits));
        json_decref(uri);
    }
    return json_pack("{so}", "changes", changes);
}

json_t *lsp_workspace_edit(const struct lsp *lsp, const struct lsp_edit edits[], size_t count)
{
    json_t *lists = json_object();
    struct lsp_ruler ruler = {0};
    bool whole = lists != NULL;
    for (size_t i = 0; whole && i < count; i++)
        whole = add_by_path(lists, edits[i].span.file->path,
                            lsp_text_edit(&ruler, edits[i].span, edits[i].text));
    json_t *edit = whole ? edit_of_lists(lsp, lists) : NULL;
    json_decref(lists);
    return edit;
}
