/* The registers: all the general ones if there is room, else those that the program uses. */
#include "cli/debug/panes/pane.h"

#include <inttypes.h>

enum {
    VALUE_WIDTH = 10,
    CELL_WIDTH = 4 + VALUE_WIDTH,
    CELL_GAP = 2,
};

struct cells {
    struct place places[2 * REG_COUNT];
    int count;
};

static bool is_in_use(const struct view *view, enum reg reg)
{
    if (reg == REG_AT)
        return view->instructions;
    if (reg == REG_GP || reg == REG_STATUS)
        return view->debugger->atlas.used[reg];
    return view->debugger->atlas.used[reg] || view->machine->reg[reg] != 0 || reg == REG_V0 ||
           reg == REG_A0;
}

static struct cells choose_cells(const struct view *view, bool every_general)
{
    const struct atlas *atlas = &view->debugger->atlas;
    struct cells cells = {0};
    for (enum reg reg = REG_ZERO; reg < REG_COUNT; reg++) {
        struct place place = atlas_register(atlas, reg);
        bool in_double = value_type_is_real(place.type) && atlas->as_double[reg & ~1U];
        bool general = reg < REG_F0 || reg == REG_HI || reg == REG_LO;
        if (in_double ? atlas->as_single[reg] : (every_general && general) || is_in_use(view, reg))
            cells.places[cells.count++] = place;
        if (in_double && reg % 2 == 0)
            cells.places[cells.count++] = (struct place){reg, 0, 1, VALUE_DOUBLE};
    }
    return cells;
}

static int rows_for(int count, int columns)
{
    int across = (columns + CELL_GAP) / (CELL_WIDTH + CELL_GAP);
    return across > 1 ? (count + across - 1) / across : count;
}

static int wanted_rows(const struct view *view, int columns)
{
    return rows_for(choose_cells(view, view->roomy).count, columns);
}

static void draw_cell(const struct view *view, struct pen *pen, struct place place)
{
    const char *name = reg_name(place.reg);
    name = place.reg == REG_ZERO ? "$0" : name + (strlen(name) > 4);
    int room = CELL_WIDTH - (int)strlen(name);
    struct buffer text = {0};
    struct value value;
    place_read(view->machine, place, &value);
    pane_format(&text, view, value);
    if ((int)text.size >= room) {
        buffer_truncate(&text, 0);
        if (value_type_is_real(place.type) && !(view->hex && place.type == VALUE_FLOAT))
            buffer_printf(&text, "%.3g", value_real(value));
        else
            buffer_printf(&text, "%s%" PRIx64, room > VALUE_WIDTH ? "0x" : "", value.bits);
    }
    enum ink ink = pane_ink(view, place);
    pen_printf(pen, ink ? ink : INK_LABEL, "%s", name);
    pen_printf(pen, ink, "%*s", room, buffer_string(&text));
    buffer_free(&text);
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    struct cells cells = choose_cells(view, view->roomy);
    int rows = rows_for(cells.count, pen->area.columns);
    for (int i = cells.count - 1; pane->stale && i >= 0; i--) {
        if (pane_ink(view, cells.places[i]) == INK_CHANGED)
            pane_reveal(pane, i % rows, pen->area.rows);
    }
    pane_scroll(pane, rows - pen->area.rows);
    for (int i = 0; i < cells.count; i++) {
        pen->row = i % rows - (int)pane->top;
        pen->column = i / rows * (CELL_WIDTH + CELL_GAP);
        draw_cell(view, pen, cells.places[i]);
    }
    buffer_printf(title, "Registers%s  pc %08" PRIx32, rows > pen->area.rows ? "..." : "",
                  view->machine->now.pc);
}

const struct pane_kind registers_pane = {draw, wanted_rows, .share = 5};
