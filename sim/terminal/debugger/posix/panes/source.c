/* The source around the selected frame's line, or the machine instructions if there is no source.
 */
#include "terminal/debugger/posix/panes/pane.h"

#include "debug/commands/report.h"

#include <inttypes.h>

enum {
    MARGIN_ROWS = 2,
    TAB_WIDTH = 4,
    MOST_LINE_BYTES = 1024,
    WORD_OFFSET = 42, /* of a machine word from its address, if there is room */
    WORD_WIDTH = 9,
};

static enum ink current_ink(const struct view *view)
{
    const struct debugger *debugger = view->debugger;
    bool failed = debugger_ended(debugger) == STOP_FAULT && debugger->selected_frame == 0;
    return failed ? INK_FAILED : INK_CURRENT;
}

static enum ink row_ink(const struct view *view, bool current, bool at_cursor)
{
    if (current)
        return current_ink(view);
    return at_cursor ? INK_CURSOR : INK_PLAIN;
}

static void draw_marks(struct pen *pen, const struct breakpoint *breakpoint, bool current,
                       enum ink ink)
{
    pen_printf(pen, breakpoint ? INK_ALERT : ink, "%c", report_breakpoint_mark(breakpoint));
    pen_printf(pen, ink, "%c", current ? '>' : ' ');
}

/* Splits off a line's label and its comment, to colour them. */
static void draw_code(struct pen *pen, struct text line, enum ink ink)
{
    size_t label = 0, comment = 0;
    line.size = line.size < MOST_LINE_BYTES ? line.size : MOST_LINE_BYTES;
    for (char quote = 0; comment < line.size && (quote || line.data[comment] != '#'); comment++) {
        char c = line.data[comment];
        if (quote && c == '\\' && comment + 1 < line.size)
            comment++;
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = (char)(quote ? 0 : c);
        else if (!quote && c == ':' && label == 0)
            label = comment + 1;
    }
    if (line.size == 0)
        return;
    pen->tab_origin = pen->column;
    pen->tab_width = TAB_WIDTH;
    pen_write(pen, ink ? ink : INK_LABEL, (struct text){line.data, label});
    struct text code = {line.data + label, comment - label};
    struct pen measure = {.column = pen->column, .tab_origin = pen->tab_origin, TAB_WIDTH};
    pen_write(&measure, ink, (struct text){code.data, line.size - label});
    /* A comment that would be cut off moves up to the code. */
    while (measure.column > pen->area.columns && code.size > 1 && text_trim(code).size > 0 &&
           text_trim((struct text){code.data + code.size - 2, 2}).size == 0)
        code.size--;
    pen_write(pen, ink, code);
    pen_write(pen, ink ? ink : INK_COMMENT,
              (struct text){line.data + comment, line.size - comment});
}

/* The machine word is left out where only a part of it would fit. */
static void draw_instruction(struct pen *pen, const struct view *view, uint32_t address,
                             enum ink ink)
{
    struct buffer text = {0};
    format_value(&text, view->machine, (struct value){VALUE_WORD, address}, FORMAT_INSTRUCTION);
    int word_column = pen->column + WORD_OFFSET, last_column = pen->area.columns - WORD_WIDTH;
    pen_printf(pen, ink, "%08" PRIx32 "  %s", address, buffer_string(&text));
    struct variable word = variables_at(view->debugger, place_in_memory(address, VALUE_WORD));
    if (view->instructions && word.readable && pen->column <= last_column) {
        pen_pad(pen, ink, word_column < last_column ? word_column : last_column);
        pen_printf(pen, ink, " %08" PRIx64, word.value.bits);
    }
    pen_pad(pen, ink, pen->area.columns);
    pen_end_row(pen);
    buffer_free(&text);
}

/* The statement whose instructions go under a line, or NULL. */
static const struct statement *expansion_of(const struct view *view, struct span line, bool current)
{
    const struct program *program = view->machine->program;
    uint32_t address = frames_selected(view->debugger).pc;
    const struct line_entry *entry;
    if (!current) {
        if (!view->instructions ||
            !debug_index_find_line(&view->debugger->index, line.file, line.line, &entry))
            return NULL;
        address = entry->address;
    }
    const struct statement *statement = program_statement_at(program, address);
    struct span own = program_span_at(program, address);
    bool wanted =
        view->instructions || (statement && statement->mnemonic &&
                               (statement->address != address || view->interpreter->expanded));
    return wanted && own.line == line.line && own.file == line.file ? statement : NULL;
}

static void draw_line(struct pane *pane, const struct view *view, struct pen *pen, uint32_t number)
{
    struct span line = {.file = pane->file, .line = number};
    struct span here = frames_selected(view->debugger).span;
    bool current = here.file == line.file && here.line == number;
    enum ink ink = row_ink(view, current, number == pane->cursor);
    draw_marks(pen, debugger_breakpoint_on(view->debugger, line.file, number), current, ink);
    pen_printf(pen, ink ? ink : INK_FAINT, "%*" PRIu32 " ", line.file->line_count > 999 ? 5 : 3,
               number);
    draw_code(pen, source_line(line.file, number), ink);
    pen_pad(pen, ink, pen->area.columns);
    pen_end_row(pen);

    const struct statement *statement = expansion_of(view, line, current);
    for (uint32_t i = 0; statement && i < statement->words; i++) {
        uint32_t address = statement->address + 4 * i;
        bool next = address == view->machine->now.pc;
        pen_printf(pen, INK_PLAIN, "%8s", next ? "-> " : "");
        draw_instruction(pen, view, address, next ? INK_TITLE : INK_FAINT);
    }
}

/* How many rows the lines from the top one through the cursor's take. */
static int rows_to_cursor(struct pane *pane, const struct view *view)
{
    struct pen measure = {0};
    for (int64_t line = pane->top; line <= pane->cursor; line++)
        draw_line(pane, view, &measure, (uint32_t)line);
    return measure.row;
}

static void draw_lines(struct pane *pane, const struct view *view, struct pen *pen)
{
    int rows = pen->area.rows, margin = rows > 3 * MARGIN_ROWS ? MARGIN_ROWS : rows > 2;
    int64_t last = pane->file->line_count;
    pane->cursor += pane->scrolled;
    if (pane->cursor > last)
        pane->cursor = last;
    else if (pane->cursor < 1)
        pane->cursor = 1;
    if (pane->cursor < pane->top - margin || pane->cursor >= pane->top + rows + margin)
        pane->top = pane->cursor - rows / 2;
    pane->top = pane->top > pane->cursor - margin ? pane->cursor - margin : pane->top;
    pane->top = pane->top > last - rows + 1 ? last - rows + 1 : pane->top;
    pane->top = pane->top < 1 ? 1 : pane->top;
    margin = last - pane->cursor < margin ? (int)(last - pane->cursor) : margin;
    while (pane->top < pane->cursor && rows_to_cursor(pane, view) > rows - margin)
        pane->top++;
    for (int64_t line = pane->top; line <= last && pen->row < rows; line++)
        draw_line(pane, view, pen, (uint32_t)line);
}

/* With no source, `top` and `cursor` count words. */
static void draw_instructions(struct pane *pane, const struct view *view, struct pen *pen)
{
    const struct program *program = view->machine->program;
    int rows = pen->area.rows;
    pane->cursor = (pane->cursor + pane->scrolled) & UINT32_MAX / 4;
    if (pane->cursor < pane->top || pane->cursor >= pane->top + rows * 2 / 3)
        pane->top = pane->cursor - rows / 3;
    for (int64_t word = pane->top; pen->row < rows; word++) {
        uint32_t address = (uint32_t)word * 4;
        const struct symbol *label = program_symbol_before(program, address);
        bool current = address == frames_selected(view->debugger).pc;
        if (label && label->address == address)
            pen_printf(pen, INK_LABEL, "%s:\n", label->name);
        enum ink ink = row_ink(view, current, word == pane->cursor);
        draw_marks(pen, debugger_breakpoint_at(view->debugger, address), current, ink);
        draw_instruction(pen, view, address, ink);
    }
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    struct debug_frame frame = frames_selected(view->debugger);
    struct span here = frame.span;
    struct span wanted = view->interpreter->listed.file ? view->interpreter->listed : here;
    const struct source_file *file = wanted.file && wanted.file->text.size > 0 ? wanted.file : NULL;
    if (pane->stale || view->running || file != pane->file) {
        pane->top = file == pane->file ? pane->top : INT32_MIN;
        pane->file = file;
        pane->cursor = file ? wanted.line : frame.pc / 4;
    }
    if (file)
        draw_lines(pane, view, pen);
    else
        draw_instructions(pane, view, pen);

    buffer_add_string(title, wanted.file ? format_file_name(wanted.file) : "Instructions");
    if (wanted.file == here.file && here.expansion) {
        buffer_add_string(title, ", in a macro used at ");
        format_line_name(title, span_outermost(here));
    } else if (wanted.file == here.file) {
        buffer_add_string(title, ", in ");
        frames_add_name(title, view->machine->program, frame);
    }
    if (frame.number > 0)
        buffer_printf(title, " (frame #%" PRIu64 ")", frame.number);
}

void source_pane_location(const struct pane *pane, struct buffer *out)
{
    if (pane->file)
        buffer_printf(out, "%s:%" PRId64, pane->file->path, pane->cursor);
    else
        buffer_printf(out, "0x%" PRIx64, pane->cursor * 4);
}

const struct pane_kind source_pane = {draw, .share = 2};
