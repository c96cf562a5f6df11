/* Memory by its labels and declared types, then the heap. It scrolls to what the last move changed
 * or `x` showed. `top` is an address. */
#include "terminal/debugger/posix/panes/pane.h"

#include "support/utf8.h"

#include <inttypes.h>

enum {
    SAMPLED_VALUES = 64,
    MOST_TEXT_BYTES = 128,
    MOST_PADDING = 8,
    PLAIN_BLOCK = 256, /* undeclared memory is taken in blocks of this many bytes */
};

struct row {
    uint32_t address, size;
    enum value_type type;
    int cell_width;
};

static int name_width(int columns)
{
    return columns < 40 ? 10 : 14;
}

static int widest_value(const struct view *view, struct place place, uint32_t count)
{
    struct buffer text = {0};
    size_t widest = 2;
    for (uint32_t i = 0; i < count && i < SAMPLED_VALUES; i++) {
        struct variable element = variables_element(view->debugger, place, i);
        if (!element.readable)
            break;
        buffer_truncate(&text, 0);
        pane_format(&text, view, element.value);
        if (text.size > widest)
            widest = text.size;
    }
    buffer_free(&text);
    return (int)widest + 1;
}

static struct row row_at(const struct view *view, uint32_t address, int columns)
{
    const struct program *program = view->machine->program;
    const struct datum *datum = program_datum_at(program, address);
    uint32_t first = datum ? datum->address : address & -(uint32_t)PLAIN_BLOCK;
    uint32_t size = datum ? datum->size : PLAIN_BLOCK;
    const struct symbol *label = program_symbol_before(program, address);
    if (!datum && label && label->address > first) {
        size -= label->address - first;
        first = label->address;
    }
    struct row row = {.type = value_type_seen(view->machine, address)};
    uint32_t unit = value_type_size(row.type), fitting = 1;
    int room = columns - name_width(columns);
    if (row.type == VALUE_CHAR && datum && datum->type != DATUM_SPACE) {
        fitting = size; /* a string gets one row, so that prompts leave room for variables */
    } else if (row.type == VALUE_CHAR) {
        fitting = room > 8 ? (uint32_t)room - 4 : 4;
        if (room > MOST_TEXT_BYTES)
            fitting = MOST_TEXT_BYTES;
    } else {
        row.cell_width = widest_value(view, place_in_memory(first, row.type), size / unit);
        while ((int)fitting * 2 * row.cell_width <= room)
            fitting *= 2;
    }
    uint32_t offset = (address - first) / (fitting * unit) * (fitting * unit);
    row.address = first + offset;
    row.size = size - offset < fitting * unit ? size - offset : fitting * unit;
    return row;
}

/* Where the row after or before `row` is: over padding, and between the data and the heap. */
static uint32_t neighbour(const struct view *view, struct row row, bool after)
{
    const struct program *program = view->machine->program;
    uint32_t edge = after ? row.address + row.size : row.address - 1;
    for (uint32_t gap = 0; gap < MOST_PADDING; gap++) {
        if (variables_cover(view->debugger, after ? edge + gap : edge - gap))
            return after ? edge + gap : edge - gap;
    }
    if (!variables_cover(view->debugger, row.address))
        return edge;
    uint32_t heap = program->map.heap_base;
    uint32_t best =
        after && heap > edge && variables_cover(view->debugger, heap) ? heap : row.address;
    VEC_EACH(const struct datum, datum, &program->data) {
        if (after && datum->size > 0 && datum->address > edge)
            return best > edge && best < datum->address ? best : datum->address;
        if (!after && datum->size > 0 && datum->address < edge)
            best = datum->address + datum->size - 1;
    }
    return best;
}

static void draw_name(const struct view *view, struct pen *pen, struct row row)
{
    const struct program *program = view->machine->program;
    const struct symbol *label = program_symbol_before(program, row.address);
    struct buffer name = {0};
    if (!format_label(&name, program, row.address))
        buffer_printf(&name, "%08" PRIx32, row.address);
    else if (label && label->address < row.address &&
             (pen->row > 0 ||
              (int)utf8_width(buffer_text(&name)) >= name_width(pen->area.columns))) {
        buffer_truncate(&name, 0);
        buffer_printf(&name, "  +%" PRIu32, row.address - label->address);
    }
    struct pen narrow = *pen;
    narrow.area.columns = name_width(pen->area.columns) - 1;
    pen_write(&narrow, INK_LABEL, buffer_text(&name));
    pen->column = narrow.area.columns;
    buffer_free(&name);
}

static void draw_text(const struct view *view, struct pen *pen, struct row row)
{
    char bytes[MOST_TEXT_BYTES];
    row.size = row.size < sizeof bytes ? row.size : sizeof bytes;
    if (!machine_peek(view->machine, row.address, bytes, row.size))
        return;
    struct place place = {REG_NONE, row.address, row.size, VALUE_CHAR};
    enum ink ink = pane_ink(variables_at(view->debugger, place));
    while (row.size > 0 && bytes[row.size - 1] == '\0')
        row.size--;
    struct buffer text = {0};
    format_quoted(&text, (struct text){bytes, row.size});
    pen->column++;
    pen_write(pen, ink, buffer_text(&text));
    buffer_free(&text);
}

static void draw_values(const struct view *view, struct pen *pen, struct row row)
{
    struct buffer text = {0};
    struct place place = place_in_memory(row.address, row.type);
    for (uint32_t i = 0; i * value_type_size(row.type) < row.size; i++) {
        struct variable element = variables_element(view->debugger, place, i);
        if (!element.readable)
            break;
        buffer_truncate(&text, 0);
        pane_format(&text, view, element.value);
        pen->column += (int)text.size < row.cell_width ? row.cell_width - (int)text.size : 1;
        pen_write(pen, pane_ink(element), buffer_text(&text));
    }
    buffer_free(&text);
}

static bool is_in_sight(const struct pane *pane, const struct view *view, struct area area,
                        uint32_t address)
{
    uint32_t next = (uint32_t)pane->top;
    for (int i = 0; i < area.rows; i++) {
        struct row row = row_at(view, next, area.columns);
        if (address - row.address < row.size)
            return true;
        next = neighbour(view, row, true);
    }
    return false;
}

static void follow(struct pane *pane, const struct view *view, struct area area)
{
    const struct program *program = view->machine->program;
    const struct changes *changes = &view->debugger->changes;
    const struct interpreter *interpreter = view->interpreter;
    if (!pane->cursor || !variables_cover(view->debugger, (uint32_t)pane->top))
        pane->top = program->data.count > 0 ? program->data.items->address : program->map.data_base;
    pane->cursor = true; /* it has been placed */

    uint32_t address = interpreter->examined;
    bool wanted = interpreter->has_examined;
    for (uint32_t i = 0; !wanted && changes->words.count > 0 && i < 4; i++) {
        address = changes->words.items->address + i;
        wanted = variables_at(view->debugger, place_in_memory(address, VALUE_BYTE)).changed &&
                 memory_map_region(&program->map, address) == REGION_DATA;
    }
    if (wanted && !is_in_sight(pane, view, area, address))
        pane->top = address;
}

static void draw(struct pane *pane, const struct view *view, struct pen *pen, struct buffer *title)
{
    int columns = pen->area.columns;
    if (pane->stale)
        follow(pane, view, pen->area);
    for (int i = 0; i < abs(pane->scrolled); i++)
        pane->top = neighbour(view, row_at(view, (uint32_t)pane->top, columns), pane->scrolled > 0);

    struct row row = row_at(view, (uint32_t)pane->top, columns);
    buffer_printf(title, "Data at 0x%08" PRIx32, row.address);
    for (bool more = true; more && pen->row < pen->area.rows; pen_end_row(pen)) {
        draw_name(view, pen, row);
        if (row.type == VALUE_CHAR)
            draw_text(view, pen, row);
        else
            draw_values(view, pen, row);
        uint32_t next = neighbour(view, row, true);
        more = next != row.address;
        row = row_at(view, next, columns);
    }
}

const struct pane_kind data_pane = {draw, .share = 1};
