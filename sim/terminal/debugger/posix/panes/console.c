/* What the program has printed up to this step, and the line being typed for it. `top` counts rows
 * up from the end. */
#include "terminal/debugger/posix/panes/pane.h"

enum {
    MOST_BYTES_IN_CELL = 4
};

/* An end of `text` that is enough to fill `rows`. */
static struct text tail_of(struct text text, int64_t rows, int columns)
{
    size_t start = text.size, most = (size_t)(rows * columns * MOST_BYTES_IN_CELL);
    while (start > 0 && text.size - start < most && (text.data[start - 1] != '\n' || --rows > 0))
        start--;
    return (struct text){text.data + start, text.size - start};
}

static void write_all(struct pane *pane, const struct view *view, struct pen *pen, struct text text)
{
    pen_write(pen, INK_PLAIN, text);
    if (view->typing)
        pane->caret = pen_write_editor(pen, view->typing);
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    int rows = pen->area.rows;
    pane->top = pane->stale || view->running ? 0 : pane->top;
    pane->scrolled = -pane->scrolled;
    pane_scroll(pane, INT32_MAX);
    struct text text = tail_of(view->console, rows + pane->top + 1, pen->area.columns);
    if (!view->typing && text.size > 0 && text.data[text.size - 1] == '\n')
        text.size--;

    struct pen measure = {.area.columns = pen->area.columns, .wraps = true};
    write_all(pane, view, &measure, text);
    int hidden = measure.row + 1 + (view->typing && measure.column >= pen->area.columns) - rows;
    hidden = hidden > 0 ? hidden : 0;
    pane->top = pane->top < hidden ? pane->top : hidden;
    pen->row = (int)pane->top - hidden;
    pen->wraps = true;
    write_all(pane, view, pen, text);
    buffer_add_string(title, view->typing ? "Console: type the program's input" : "Console");
}

static int wanted_rows(const struct view *view, int columns)
{
    (void)columns;
    return view->console_used || view->typing ? ANY_ROWS : 1;
}

const struct pane_kind console_pane = {draw, wanted_rows, .share = 1};
