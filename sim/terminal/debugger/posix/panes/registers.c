/* The registers: all the general ones if there is room, else those that the program uses. */
#include "terminal/debugger/posix/panes/pane.h"

#include <inttypes.h>

enum {
    VALUE_WIDTH = 10,
    CELL_WIDTH = 4 + VALUE_WIDTH,
    CELL_GAP = 2,
    NEARBY_WORDS = 12,
};

static bool is_used_nearby(const struct machine *machine, enum reg reg)
{
    for (uint32_t i = 0, word; i < 2 * NEARBY_WORDS; i++) {
        if (!machine_peek(machine, (machine->now.pc & ~3U) + 4 * (i - NEARBY_WORDS), &word, 4))
            continue;
        struct reg_use use = isa_reg_use(word);
        if (memchr(use.reads, (int)reg, use.read_count) ||
            memchr(use.writes, (int)reg, use.write_count))
            return true;
    }
    return false;
}

static bool is_shown(const struct view *view, struct place place, bool every_general)
{
    enum reg reg = place.reg;
    if (every_general && (reg < REG_F0 || reg == REG_HI || reg == REG_LO))
        return true;
    if (reg == REG_AT)
        return view->instructions;
    return variables_register_is_live(view->debugger, place);
}

static struct register_list choose_cells(const struct view *view, bool every_general)
{
    struct register_list cells = variables_of_registers(view->debugger);
    size_t kept = 0;
    for (size_t i = 0; i < cells.count; i++) {
        if (is_shown(view, cells.items[i].place, every_general))
            cells.items[kept++] = cells.items[i];
    }
    cells.count = kept;
    return cells;
}

static int rows_for(size_t count, int columns)
{
    int across = (columns + CELL_GAP) / (CELL_WIDTH + CELL_GAP);
    return across > 1 ? ((int)count + across - 1) / across : (int)count;
}

static int wanted_rows(const struct view *view, int columns)
{
    return rows_for(choose_cells(view, view->roomy).count, columns);
}

static bool fits(const struct register_list *cells, struct area area)
{
    return rows_for(cells->count, area.columns) <= area.rows;
}

/* Makes room by leaving out registers that are 0 and have nothing to do with the code at hand. */
static void drop_idle(struct register_list *cells, const struct view *view, struct area area)
{
    for (size_t i = cells->count; i-- > 0 && !fits(cells, area);) {
        struct variable *cell = &cells->items[i];
        if (cell->value.bits == 0 && !cell->changed &&
            !is_used_nearby(view->machine, cell->place.reg))
            memmove(cell, cell + 1, (--cells->count - i) * sizeof *cell);
    }
}

static void draw_cell(const struct view *view, struct pen *pen, struct variable cell)
{
    struct place place = cell.place;
    struct value value = cell.value;
    const char *name = reg_name(place.reg);
    name = place.reg == REG_ZERO ? "$0" : name + (strlen(name) > 4);
    int room = CELL_WIDTH - (int)strlen(name);
    struct buffer text = {0};
    pane_format(&text, view, value);
    if ((int)text.size >= room) {
        buffer_truncate(&text, 0);
        double real = value_real(value), size = real < 0 ? -real : real;
        if (value_type_is_real(place.type) && !(view->hex && place.type == VALUE_FLOAT))
            buffer_printf(&text, size >= 0.01 && size < 1e6 ? "%.6g" : "%.3g", real);
        else
            buffer_printf(&text, "%s%" PRIx64, value.bits >> 4 * (room - 3) ? "" : "0x",
                          value.bits);
    }
    enum ink ink = pane_ink(cell);
    pen_printf(pen, ink ? ink : INK_LABEL, "%s", name);
    pen_printf(pen, ink, "%*s", room, buffer_string(&text));
    buffer_free(&text);
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    struct register_list cells = choose_cells(view, true);
    bool all = fits(&cells, pen->area);
    if (!all) {
        cells = choose_cells(view, false);
        drop_idle(&cells, view, pen->area);
    }
    int rows = rows_for(cells.count, pen->area.columns);
    for (int i = (int)cells.count - 1; pane->stale && i >= 0; i--) {
        if (cells.items[i].changed)
            pane_reveal(pane, i % rows, pen->area.rows);
    }
    pane_scroll(pane, rows - pen->area.rows);
    for (int i = 0; i < (int)cells.count; i++) {
        pen->row = i % rows - (int)pane->top;
        pen->column = i / rows * (CELL_WIDTH + CELL_GAP);
        draw_cell(view, pen, cells.items[i]);
    }
    buffer_add_string(title, "Registers");
    if (view->debugger->selected_frame > 0)
        buffer_add_string(title, " of frame #0");
    else if (rows > pen->area.rows)
        buffer_add_string(title, " (Tab for more)");
    else if (!all)
        buffer_add_string(title, " in use");
}

const struct pane_kind registers_pane = {draw, wanted_rows, .share = 5};
