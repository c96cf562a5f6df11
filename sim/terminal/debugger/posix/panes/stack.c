/* The words from $sp up, each call's first one marked with its function. */
#include "terminal/debugger/posix/panes/pane.h"

#include "support/utf8.h"

#include <inttypes.h>

static void draw_word(const struct view *view, struct pen *pen, uint32_t offset)
{
    const struct machine *machine = view->machine;
    uint32_t address = machine->reg[REG_SP] + offset;
    struct variable slot = variables_at(view->debugger, place_in_memory(address, VALUE_WORD));
    if (!slot.readable)
        return;
    struct buffer text = {0};
    uint32_t word = (uint32_t)slot.value.bits;
    if (view->hex || !format_looks_like_address(machine->program, word) ||
        !format_label(&text, machine->program, word))
        pane_format(&text, view, slot.value);
    pen_printf(pen, INK_LABEL, "%2" PRIu32 "($sp) ", offset);
    pen_write(pen, pane_ink(slot), buffer_text(&text));

    struct debug_frame owner = frames_owning(view->debugger, address);
    if (pen->row == 0 || owner.number != frames_owning(view->debugger, address - 4).number) {
        buffer_truncate(&text, 0);
        frames_add_function(&text, machine->program, owner.function);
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
    if (pane->stale)
        pane->top = ((int64_t)frames_selected(view->debugger).sp - sp) / 4;
    pane_scroll(pane, count - pen->area.rows);
    for (int64_t i = pane->top; i < count && pen->row < pen->area.rows; i++, pen_end_row(pen))
        draw_word(view, pen, (uint32_t)i * 4);
    if (count <= 0)
        pen_write(pen, INK_FAINT, text_of(sp > end ? "more popped than pushed" : "empty"));
    uint64_t depth = frames_get(view->debugger, 0).depth;
    buffer_add_string(title, "Stack");
    if (depth > 0)
        buffer_printf(title, ", %" PRIu64 " call%s deep", depth, text_plural((size_t)depth));
}

const struct pane_kind stack_pane = {draw, .share = 1};
