/* The formatter's layout, as an edit of each line that it changes. */
#include "formats/formatter.h"
#include "protocol/lsp/documents.h"
#include "protocol/lsp/methods.h"
#include "protocol/lsp/positions.h"

/* The call's file laid out, for as long as the call lasts. NULL if the call fails. */
static const struct source_file *lay_out(struct lsp_call *call)
{
    json_t *tab_size = lsp_member(call->params, "options.tabSize");
    json_t *spaces = lsp_member(call->params, "options.insertSpaces");
    if (!json_is_integer(tab_size) || !json_is_boolean(spaces)) {
        lsp_fail(call, LSP_INVALID_PARAMS, "options must have a tabSize and insertSpaces");
        return NULL;
    }
    struct formatter_options options = {(unsigned)json_integer_value(tab_size),
                                        json_is_false(spaces), call->lsp->settings.dialect};
    struct buffer out = {0};
    if (text_starts_with(call->file->text, LSP_BYTE_ORDER_MARK))
        buffer_add_string(&out, LSP_BYTE_ORDER_MARK);
    struct buffer body = {0};
    formatter_format(&body, text_from(call->file->text, out.size), options);
    buffer_add_text(&out, buffer_text(&body));
    out.failed |= body.failed;
    buffer_free(&body);
    struct text text = {out.failed ? NULL : arena_copy(&call->arena, buffer_text(&out)), out.size};
    buffer_free(&out);
    return text.data ? source_file_new(&call->arena, call->file->path, text) : NULL;
}

static json_t *format_lines(struct lsp_call *call, uint32_t first, uint32_t last)
{
    const struct source_file *formatted = lay_out(call);
    if (!formatted)
        return NULL;
    json_t *edits = json_array();
    for (uint32_t line = first; line <= last && line <= call->file->line_count; line++) {
        struct text before = source_line(call->file, line);
        struct text after = source_line(formatted, line);
        struct span whole = {call->file, .line = line, .size = (uint32_t)before.size};
        if (!text_equal(before, after))
            lsp_append(&edits, lsp_text_edit(NULL, whole, after));
    }
    return edits;
}

/* What follows the text of a line: its line break, if it has one. */
static struct text ending_of(const struct source_file *file, uint32_t line)
{
    size_t start = file->line_starts[line - 1] + source_line(file, line).size;
    return text_slice(file->text, start, file->line_starts[line]);
}

static void add_final_newline(json_t **edits, const struct source_file *file, uint32_t last)
{
    struct span end = {file, .line = last, .offset = (uint32_t)source_line(file, last).size};
    struct text ending = last > 1 ? ending_of(file, 1) : text_of("\n");
    if (ending_of(file, last).size == 0)
        lsp_append(edits, lsp_text_edit(NULL, end, ending));
}

static void drop_lines_after(json_t **edits, const struct source_file *file, uint32_t last)
{
    struct span start = {file, .line = last + 1};
    struct span end = {file, .line = file->line_count + 1};
    if (ending_of(file, file->line_count).size == 0)
        end = (struct span){file, .line = file->line_count,
                            .size = (uint32_t)source_line(file, file->line_count).size};
    lsp_append(edits, json_pack("{so ss}", "range", lsp_range_over(start, end), "newText", ""));
}

json_t *lsp_formatting(struct lsp_call *call)
{
    const struct source_file *file = call->file;
    uint32_t last = file->line_count;
    if (json_is_true(lsp_member(call->params, "options.trimFinalNewlines"))) {
        while (last > 1 && text_trim_blanks(source_line(file, last)).size == 0)
            last--;
    }
    json_t *edits = format_lines(call, 1, last);
    if (last < file->line_count)
        drop_lines_after(&edits, file, last);
    else if (last > 0 && json_is_true(lsp_member(call->params, "options.insertFinalNewline")))
        add_final_newline(&edits, file, last);
    return edits;
}

json_t *lsp_range_formatting(struct lsp_call *call)
{
    struct span start, end;
    if (!lsp_read_range(call, &start, &end))
        return NULL;

    /* A selection of whole lines ends at the start of the next. */
    if (end.line > start.line && end.offset == 0)
        end.line--;
    return format_lines(call, start.line, end.line);
}
