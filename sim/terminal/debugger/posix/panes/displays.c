/* The expressions that `display` was given. */
#include "terminal/debugger/posix/panes/pane.h"

#include "debug/commands/report.h"

static void write_displays(const struct view *view, struct pen *pen)
{
    struct buffer text = {0};
    VEC_EACH(const struct display, display, &view->debugger->displays)
        report_display(&text, view->debugger, display);
    pen->wraps = true;
    pen_write(pen, INK_PLAIN, buffer_text(&text));
    buffer_free(&text);
}

static int wanted_rows(const struct view *view, int columns)
{
    struct pen measure = {.area.columns = columns};
    write_displays(view, &measure);
    return measure.row;
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    pane_scroll(pane, wanted_rows(view, pen->area.columns) - pen->area.rows);
    pen->row = -(int)pane->top;
    write_displays(view, pen);
    buffer_add_string(title, "Displays");
}

const struct pane_kind displays_pane = {draw, wanted_rows, .share = 5};
