#include "diagnostics/fix.h"

#include "support/buffer.h"

enum {
    LONGEST_QUOTE = 60 /* in a title */
};

/* The ending of a file's first line, or LF if that has none. */
static struct text line_ending(const struct source_file *file)
{
    struct text ending = text_slice(file->text, source_line(file, 1).size, file->line_starts[1]);
    return ending.size > 0 ? ending : text_of("\n");
}

static const char *keep(struct fix_draft *draft, struct buffer *text)
{
    const char *copy = text->failed ? NULL : arena_copy(&draft->all->arena, buffer_text(text));
    buffer_free(text);
    return copy;
}

static void fail_for_memory(struct fix_draft *draft)
{
    draft->all->out_of_memory = true;
    draft->to = NULL;
}

static void add_edit(struct fix_draft *draft, struct span span, const struct buffer *wanted)
{
    if (!span.line || ++draft->count > FIX_MOST_EDITS)
        draft->to = NULL;
    if (!draft->to)
        return;

    struct buffer text = {.failed = wanted->failed};
    for (size_t i = 0; i < wanted->size; i++) {
        if (wanted->data[i] == '\n') {
            buffer_add_text(&text, line_ending(span.file));
            buffer_add(&text, source_line(span.file, span.line).data, span_line_start(span).offset);
        } else {
            buffer_add_char(&text, wanted->data[i]);
        }
    }
    span.expansion = NULL;
    const char *kept = keep(draft, &text);
    struct fix_edit *edit = arena_alloc(&draft->all->arena, sizeof *edit);
    if (!kept || !edit) {
        fail_for_memory(draft);
        return;
    }
    *edit = (struct fix_edit){span, kept};
    if (draft->last)
        draft->last->next = edit;
    else
        draft->first = edit;
    draft->last = edit;
}

void fix_replace(struct fix_draft *draft, struct span span, const char *format, ...)
{
    if (!draft->to)
        return;
    struct buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    add_edit(draft, span, &text);
    buffer_free(&text);
}

static struct span with_blanks_before(struct span span)
{
    const char *line = source_line(span.file, span.line).data;
    while (span.offset > 0 && (line[span.offset - 1] == ' ' || line[span.offset - 1] == '\t')) {
        span.offset--;
        span.size++;
    }
    return span;
}

void fix_remove(struct fix_draft *draft, struct span span)
{
    if (!span.line)
        draft->to = NULL;
    else
        add_edit(draft, with_blanks_before(span), &(struct buffer){0});
}

void fix_offer(struct fix_draft *draft, const char *title_format, ...)
{
    if (!draft->to || !draft->first)
        return;
    struct buffer text = {0};
    va_list args;
    va_start(args, title_format);
    buffer_vprintf(&text, title_format, args);
    va_end(args);

    const char *title = keep(draft, &text);
    struct fix *fix = arena_alloc(&draft->all->arena, sizeof *fix);
    if (!title || !fix) {
        fail_for_memory(draft);
        return;
    }
    *fix = (struct fix){title, draft->first};
    struct fix **end = &draft->to->fixes;
    while (*end)
        end = &(*end)->next;
    *end = fix;
}

static void offer_quoting(struct fix_draft *draft, const char *verb, struct text text)
{
    struct text line = text_split(&text, '\n');
    size_t size = line.size < LONGEST_QUOTE ? line.size : LONGEST_QUOTE;
    while (size > 0 && size < line.size && (line.data[size] & 0xc0) == 0x80)
        size--;
    bool cut = size < line.size || text.size > 0;
    fix_offer(draft, "%s '%.*s%s'", verb, (int)size, line.data, cut ? " ..." : "");
}

void fix_offer_change(struct diagnostics *all, struct diagnostic *to, struct span span,
                      const char *format, ...)
{
    if (!to)
        return;
    struct buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    struct fix_draft draft = fix_begin(all, to);
    add_edit(&draft, span, &text);
    offer_quoting(&draft, "Change to", buffer_text(&text));
    buffer_free(&text);
}

void fix_offer_insertion(struct diagnostics *all, struct diagnostic *to, struct span span,
                         const char *text)
{
    struct fix_draft draft = fix_begin(all, to);
    span.size = 0;
    fix_replace(&draft, span, "%s", text);
    offer_quoting(&draft, "Add", text_trim(text_of(text)));
}

void fix_offer_removal(struct diagnostics *all, struct diagnostic *to, struct span span)
{
    struct fix_draft draft = fix_begin(all, to);
    fix_remove(&draft, span);
    offer_quoting(&draft, "Remove", span_text(span));
}

void fix_offer_line_break(struct diagnostics *all, struct diagnostic *to, struct span span)
{
    if (!span.line)
        return;
    struct fix_draft draft = fix_begin(all, to);
    span.size = 0;
    fix_replace(&draft, with_blanks_before(span), "\n");
    fix_offer(&draft, "Start a new line here");
}
