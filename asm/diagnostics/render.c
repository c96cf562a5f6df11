#include "diagnostics/render.h"

#include "support/utf8.h"

#include <inttypes.h>

enum {
    TAB_WIDTH = 8,
    EXCERPT_BEFORE = 100, /* bytes of a long line shown ahead of the span */
    EXCERPT_SIZE = 200,
    EXPANSIONS_SHOWN = 8,
};

static const char *const severity_names[] = {"note", "warning", "error"};
static const char *const severity_colours[] = {"1;36", "1;35", "1;31"};
static const char *const remark_names[] = {"note", "help", "item", "frame"};

struct page {
    struct buffer *out;
    bool colour;
};

static void paint(struct page page, const char *colour)
{
    if (page.colour)
        buffer_printf(page.out, "\x1b[%sm", colour);
}

static void add_place(struct buffer *out, struct span span)
{
    utf8_add_printable(out, text_of(span.file ? span.file->path : "phobos"));
    if (span.file && span.line)
        buffer_printf(out, ":%" PRIu32 ":%" PRIu32, span.line, span_column(span));
}

/* Appends source text with tabs as spaces, and returns the column reached from `column`. */
static size_t add_source(struct buffer *out, const char *from, const char *to, size_t column)
{
    for (struct text text = {from, (size_t)(to - from)}; text.size > 0;) {
        const char *start = text.data;
        size_t before = out->size;
        uint32_t code = utf8_next(&text);
        if (code == '\t')
            buffer_repeat(out, ' ', TAB_WIDTH - column % TAB_WIDTH);
        else
            utf8_add_printable(out, (struct text){start, (size_t)(text.data - start)});
        column += utf8_width((struct text){buffer_string(out) + before, out->size - before});
    }
    return column;
}

static const char *character_start(const char *at, const char *floor)
{
    while (at > floor && (*at & 0xc0) == 0x80)
        at--;
    return at;
}

static void add_excerpt(struct page page, struct span span, const char *colour)
{
    struct text line = source_line(span.file, span.line);
    if (line.size == 0)
        return;
    struct text marked = span_text(span);
    const char *line_end = line.data + line.size;
    const char *from = line.data;
    const char *to = line_end;
    if (marked.data - from > EXCERPT_BEFORE)
        from = character_start(marked.data - EXCERPT_BEFORE, from);
    if (to - from > EXCERPT_SIZE)
        to = character_start(from + EXCERPT_SIZE, marked.data);
    const char *marked_end = marked.data + marked.size < to ? marked.data + marked.size : to;

    buffer_printf(page.out, "%5" PRIu32 " | %s", span.line, from > line.data ? "..." : "");
    size_t first = add_source(page.out, from, marked.data, from > line.data ? 3 : 0);
    size_t last = add_source(page.out, marked.data, marked_end, first);
    add_source(page.out, marked_end, to, last);
    buffer_add_string(page.out, to < line_end ? "...\n" : "\n");

    for (uint32_t digits = span.line / 100000; digits > 0; digits /= 10)
        buffer_add_char(page.out, ' ');
    buffer_add_string(page.out, "      | ");
    buffer_repeat(page.out, ' ', first);
    paint(page, colour);
    buffer_add_char(page.out, '^');
    buffer_repeat(page.out, '~', last > first ? last - first - 1 : 0);
    paint(page, "0");
    buffer_add_char(page.out, '\n');
}

/* Opens a line with "place: label: ", or with an indented label if there is no place. */
static void add_heading(struct page page, const struct span *place, const char *label,
                        const char *colour)
{
    if (place) {
        paint(page, "1");
        add_place(page.out, *place);
        buffer_add_char(page.out, ':');
        paint(page, "0");
    }
    buffer_add_string(page.out, place ? " " : "  ");
    paint(page, colour);
    buffer_printf(page.out, "%s:", label);
    paint(page, "0");
    buffer_add_char(page.out, ' ');
}

static void add_expansions(struct page page, struct span span)
{
    const char *colour = severity_colours[SEVERITY_NOTE];
    unsigned depth = 0;
    for (const struct expansion *use = span.expansion; use; use = use->site.expansion) {
        if (++depth >= EXPANSIONS_SHOWN && use->site.expansion)
            continue;
        add_heading(page, &use->site, "note", colour);
        buffer_add_string(page.out, "in macro '");
        utf8_add_printable(page.out, use->name);
        buffer_add_string(page.out, "', used here\n");
        add_excerpt(page, use->site, colour);
    }
}

static void add_remark(struct page page, const struct remark *remark)
{
    const char *colour = remark->kind == REMARK_HELP ? "1;32" : severity_colours[SEVERITY_NOTE];
    bool listed = remark->kind == REMARK_ITEM || remark->kind == REMARK_FRAME;
    if (listed)
        buffer_add_string(page.out, "      ");
    else
        add_heading(page, remark->span.file ? &remark->span : NULL, remark_names[remark->kind],
                    colour);
    utf8_add_printable(page.out, text_of(remark->text));
    if (listed && remark->span.file) {
        buffer_add_string(page.out, " at ");
        utf8_add_printable(page.out, text_of(remark->span.file->path));
        buffer_printf(page.out, ":%" PRIu32, remark->span.line);
    }
    buffer_add_char(page.out, '\n');
    if (!listed)
        add_excerpt(page, remark->span, colour);
}

static void render_text(struct page page, const struct diagnostic *diagnostic)
{
    const char *colour = severity_colours[diagnostic->severity];
    add_heading(page, &diagnostic->span, severity_names[diagnostic->severity], colour);
    utf8_add_printable(page.out, text_of(diagnostic->text));
    buffer_printf(page.out, " [%s]\n", code_infos[diagnostic->code].name);
    add_excerpt(page, diagnostic->span, colour);
    add_expansions(page, diagnostic->span);
    for (const struct remark *remark = diagnostic->remarks; remark; remark = remark->next)
        add_remark(page, remark);
}

/* Appends the members that give a place, each after a comma. */
static void add_json_place(struct buffer *out, struct span span)
{
    if (!span.file)
        return;
    buffer_add_string(out, ",\"file\":");
    utf8_add_json(out, text_of(span.file->path));
    if (span.line)
        buffer_printf(out, ",\"line\":%" PRIu32 ",\"column\":%" PRIu32 ",\"length\":%zu", span.line,
                      span_column(span), utf8_length(span_text(span)));
}

static void add_json_fixes(struct buffer *out, const struct fix *fixes)
{
    buffer_add_string(out, ",\"fixes\":[");
    for (const struct fix *fix = fixes; fix; fix = fix->next) {
        buffer_add_string(out, "{\"title\":");
        utf8_add_json(out, text_of(fix->title));
        buffer_add_string(out, ",\"edits\":[");
        for (const struct fix_edit *edit = fix->edits; edit; edit = edit->next) {
            buffer_add_string(out, "{\"text\":");
            utf8_add_json(out, text_of(edit->text));
            add_json_place(out, edit->span);
            buffer_add_string(out, edit->next ? "}," : "}");
        }
        buffer_add_string(out, fix->next ? "]}," : "]}");
    }
    buffer_add_char(out, ']');
}

static void render_json(struct buffer *out, const struct diagnostic *diagnostic)
{
    buffer_printf(out, "{\"severity\":\"%s\",\"code\":\"%s\",\"message\":",
                  severity_names[diagnostic->severity], code_infos[diagnostic->code].name);
    utf8_add_json(out, text_of(diagnostic->text));
    add_json_place(out, diagnostic->span);

    buffer_add_string(out, ",\"expansions\":[");
    for (const struct expansion *use = diagnostic->span.expansion; use; use = use->site.expansion) {
        buffer_add_string(out, "{\"name\":");
        utf8_add_json(out, use->name);
        add_json_place(out, use->site);
        buffer_add_string(out, use->site.expansion ? "}," : "}");
    }
    buffer_add_string(out, "],\"notes\":[");
    for (const struct remark *remark = diagnostic->remarks; remark; remark = remark->next) {
        buffer_printf(out, "{\"kind\":\"%s\",\"message\":", remark_names[remark->kind]);
        utf8_add_json(out, text_of(remark->text));
        add_json_place(out, remark->span);
        buffer_add_string(out, remark->next ? "}," : "}");
    }
    buffer_add_char(out, ']');
    if (diagnostic->fixes)
        add_json_fixes(out, diagnostic->fixes);
    if (diagnostic->dialect)
        buffer_printf(out, ",\"dialect\":\"%s\"", diagnostic->dialect);
    buffer_add_string(out, "}\n");
}

void render_diagnostic(struct buffer *out, const struct diagnostic *diagnostic,
                       enum render_style style)
{
    if (style == RENDER_JSON)
        render_json(out, diagnostic);
    else
        render_text((struct page){out, style == RENDER_COLOUR}, diagnostic);
}

void render_diagnostics(struct buffer *out, const struct diagnostics *all, enum render_style style)
{
    for (size_t i = 0; i < all->list.count; i++)
        render_diagnostic(out, all->list.items[i], style);
}
