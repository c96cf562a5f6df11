/* The words from $sp up, each call's first one marked with its function. */
#include "terminal/debugger/panes/pane.h"

#include "debug/report.h"
#include "support/search.h"

#include "support/utf8.h"

#include <inttypes.h>

/* The depth of the call that pushed the word at `address`: how many calls were made above it. */
static uint64_t owner_of(const struct call_stack *calls, uint32_t address)
{
    size_t low;
    SEARCH_SORTED(low, calls->frames.count, calls->frames.items[probe].sp > address);
    return calls->forgotten + low;
}

static void draw_word(const struct view *view, struct pen *pen, uint32_t offset)
{
    const struct machine *machine = view->machine;
    struct place place = place_in_memory(machine->reg[REG_SP] + offset, VALUE_WORD);
    struct value value;
    if (!place_read(machine, place, &value))
        return;
    struct buffer text = {0};
    uint32_t word = (uint32_t)value.bits;
    if (view->hex || !looks_like_address(machine->program, word) ||
        !format_label(&text, machine->program, word))
        pane_format(&text, view, value);
    pen_printf(pen, INK_LABEL, "%2" PRIu32 "($sp) ", offset);
    pen_write(pen, pane_ink(view, place), buffer_text(&text));

    uint64_t owner = owner_of(&machine->calls, place.address);
    if (pen->row == 0 || owner != owner_of(&machine->calls, place.address - 4)) {
        buffer_truncate(&text, 0);
        report_callee(&text, view->debugger, owner);
        pen_pad(pen, INK_PLAIN, pen->area.columns - (int)utf8_width(buffer_text(&text)) - 1);
        pen_printf(pen, INK_FAINT, " %s", buffer_string(&text));
    }
    buffer_free(&text);
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    const struct machine *machine = view->machine;
    uint32_t sp = machine->reg[REG_SP], end = machine->program->map.sp;
    struct value word;
    place_read(machine, place_in_memory(end, VALUE_WORD), &word);
    int64_t count = ((int64_t)end - sp) / 4 + (word.bits != 0); /* some store before they push */
    pane->top = pane->stale ? 0 : pane->top;
    pane_scroll(pane, count - pen->area.rows);
    for (int64_t i = pane->top; i < count && pen->row < pen->area.rows; i++, pen_end_row(pen))
        draw_word(view, pen, (uint32_t)i * 4);
    if (count <= 0)
        pen_write(pen, INK_FAINT, text_of(sp > end ? "more popped than pushed" : "empty"));
    uint64_t depth = calls_depth(&machine->calls);
    buffer_add_string(title, "Stack");
    if (depth > 0)
        buffer_printf(title, ", %" PRIu64 " call%s deep", depth, depth == 1 ? "" : "s");
}

const struct pane_kind stack_pane = {draw, .share = 1};
