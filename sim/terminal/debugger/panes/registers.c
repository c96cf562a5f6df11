/* The registers: all the general ones if there is room, else those that the program uses. */
#include "terminal/debugger/panes/pane.h"

#include <inttypes.h>

enum {
    VALUE_WIDTH = 10,
    CELL_WIDTH = 4 + VALUE_WIDTH,
    CELL_GAP = 2,
    NEARBY_WORDS = 12,
};

struct cells {
    struct place places[2 * REG_COUNT];
    int count;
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

/* Those that are not shown are 0, apart from $at and $gp. */
static bool is_shown(const struct view *view, enum reg reg, bool every_general)
{
    const struct debugger *debugger = view->debugger;
    if (every_general && (reg < REG_F0 || reg == REG_HI || reg == REG_LO))
        return true;
    if (reg == REG_AT)
        return view->instructions;
    if (reg == REG_GP || !debugger_register_matters(debugger, reg))
        return debugger->atlas.used[reg];
    return debugger->atlas.used[reg] || view->machine->reg[reg] != 0 || reg == REG_V0 ||
           reg == REG_A0;
}

static struct cells choose_cells(const struct view *view, bool every_general)
{
    const struct atlas *atlas = &view->debugger->atlas;
    struct cells cells = {0};
    for (enum reg reg = REG_ZERO; reg < REG_COUNT; reg++) {
        struct place place = atlas_register(atlas, reg);
        bool in_double = value_type_is_real(place.type) && atlas->as_double[reg & ~1U];
        if ((!in_double || atlas->as_single[reg]) && is_shown(view, reg, every_general))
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

static bool fits(const struct cells *cells, struct area area)
{
    return rows_for(cells->count, area.columns) <= area.rows;
}

/* Makes room by leaving out registers that are 0 and have nothing to do with the code at hand. */
static void drop_idle(struct cells *cells, const struct view *view, struct area area)
{
    for (int i = cells->count - 1; i >= 0 && !fits(cells, area); i--) {
        struct place *place = &cells->places[i];
        struct value value;
        place_read(view->machine, *place, &value);
        if (value.bits == 0 && !pane_ink(view, *place) &&
            !is_used_nearby(view->machine, place->reg))
            memmove(place, place + 1, (size_t)(--cells->count - i) * sizeof *place);
    }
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
        double real = value_real(value), size = real < 0 ? -real : real;
        if (value_type_is_real(place.type) && !(view->hex && place.type == VALUE_FLOAT))
            buffer_printf(&text, size >= 0.01 && size < 1e6 ? "%.6g" : "%.3g", real);
        else
            buffer_printf(&text, "%s%" PRIx64, value.bits >> 4 * (room - 3) ? "" : "0x",
                          value.bits);
    }
    enum ink ink = pane_ink(view, place);
    pen_printf(pen, ink ? ink : INK_LABEL, "%s", name);
    pen_printf(pen, ink, "%*s", room, buffer_string(&text));
    buffer_free(&text);
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    struct cells cells = choose_cells(view, true);
    bool all = fits(&cells, pen->area);
    if (!all) {
        cells = choose_cells(view, false);
        drop_idle(&cells, view, pen->area);
    }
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
    buffer_add_string(title, rows > pen->area.rows ? "Registers (Tab for more)"
                             : all                 ? "Registers"
                                                   : "Registers in use");
}

const struct pane_kind registers_pane = {draw, wanted_rows, .share = 5};
