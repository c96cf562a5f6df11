#include "terminal/debugger/posix/panes/pane.h"

void pane_format(struct buffer *out, const struct view *view, struct value value)
{
    bool address = value.type == VALUE_WORD &&
                   format_looks_like_address(view->machine->program, (uint32_t)value.bits);
    format_value(out, view->machine, value, view->hex || address ? FORMAT_HEX : FORMAT_NATURAL);
}

enum ink pane_ink(struct variable variable)
{
    return variable.changed ? INK_CHANGED : INK_PLAIN;
}

void pane_scroll(struct pane *pane, int64_t most)
{
    pane->top += pane->scrolled;
    if (pane->top > most)
        pane->top = most;
    if (pane->top < 0)
        pane->top = 0;
}

void pane_reveal(struct pane *pane, int64_t row, int rows)
{
    if (row < pane->top)
        pane->top = row;
    else if (row >= pane->top + rows)
        pane->top = row - rows + 1;
}
