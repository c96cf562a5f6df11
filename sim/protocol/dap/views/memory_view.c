/* Memory by address, and the places in it that are worth going to. */
#include "protocol/dap/views/cells.h"

#include "support/search.h"
#include "support/utf8.h"

enum {
    MAX_CELLS = 4096
};

static enum value_type read_type(struct adapter *adapter, const json_t *arguments)
{
    struct text name = dap_string(adapter, arguments, "type");
    for (enum value_type type = VALUE_WORD; type <= VALUE_DOUBLE; type++) {
        if (text_is(name, value_type_name(type)))
            return type;
    }
    if (name.size > 0)
        dap_fail(adapter, "there is no type '%.80s'", name.data);
    return VALUE_WORD;
}

static json_t *mark_of(uint32_t address, const char *name)
{
    struct buffer text = {0};
    utf8_add_printable(&text, text_of(name));
    return json_pack("{so sI}", "name", json_of_buffer(&text), "address", (json_int_t)address);
}

/* The labels, the starts of heap blocks, and where the stack's two registers point. */
static json_t *marks_in(const struct dap_view *view, struct range range)
{
    const struct program *program = view->machine->program;
    const struct heap_record *heap = &view->debugger->heap;
    json_t *marks = json_array();
    size_t next, blocks = heap_record_count(heap);
    SEARCH_SORTED(next, program->symbols.count,
                  program->symbols.items[probe]->address < range.first);
    for (; next < program->symbols.count && json_array_size(marks) < MAX_CELLS; next++) {
        const struct symbol *label = program->symbols.items[next];
        if (label->address > range.last)
            break;
        dap_append(view->adapter, marks, mark_of(label->address, label->name));
    }
    SEARCH_SORTED(next, blocks, heap->blocks.items[probe].address < range.first);
    for (; next < blocks && heap->blocks.items[next].address <= range.last; next++) {
        struct pointee block = {POINTEE_HEAP, heap->blocks.items[next].address, .block = next + 1};
        struct buffer name = {0};
        pointers_add_name(&name, view->debugger, block);
        dap_append(view->adapter, marks, mark_of(block.address, buffer_string(&name)));
        buffer_free(&name);
    }
    for (enum reg reg = REG_SP; reg <= REG_FP; reg++) {
        uint32_t address = view->machine->reg[reg];
        if (address != 0 && range_has(range, address))
            dap_append(view->adapter, marks, mark_of(address, reg_name(reg)));
    }
    return marks;
}

/* One for each byte, with a NUL for any that is not a printable one of ASCII. */
static json_t *characters_in(const struct dap_view *view, struct range range)
{
    struct buffer text = {0};
    for (uint64_t address = range.first; address <= range.last; address++) {
        char byte = 0;
        machine_peek(view->machine, (uint32_t)address, &byte, 1);
        if (byte < ' ' || byte > '~')
            byte = 0;
        buffer_add_char(&text, byte);
    }
    return json_of_buffer(&text);
}

bool dap_view_memory(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    struct place place = {REG_NONE, .type = read_type(adapter, arguments)};
    place.address = (uint32_t)dap_integer(adapter, arguments, "address", 0, UINT32_MAX);
    place.count = (uint32_t)dap_integer(adapter, arguments, "count", 1, MAX_CELLS);
    if (!dap_insist(adapter, arguments, "address") || !dap_insist(adapter, arguments, "count") ||
        dap_failed(adapter))
        return false;
    struct range range = place_extent(place);
    json_t *cells = json_array();
    for (uint64_t at = range.first; at <= range.last; at += value_type_size(place.type))
        dap_append(adapter, cells, dap_view_cell(&view, place_in_memory((uint32_t)at, place.type)));
    return dap_respond(adapter,
                       json_pack("{so so so}", "cells", cells, "characters",
                                 characters_in(&view, range), "marks", marks_in(&view, range)));
}

/* An address, with the ends of the region that it lies in. */
static json_t *location_of(const struct dap_view *view, uint32_t address)
{
    const struct memory_map *map = &view->machine->program->map;
    struct range region = map->regions[memory_map_region(map, address)];
    return json_pack("{sI sI sI}", "address", (json_int_t)address, "first",
                     (json_int_t)region.first, "last", (json_int_t)region.last);
}

bool dap_view_landmarks(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    const struct memory_map *map = &view.machine->program->map;
    const struct {
        const char *name;
        uint32_t address;
    } landmarks[] = {
        {".data", map->data_base},
        {"Heap", map->heap_base},
        {"Stack", view.machine->reg[REG_SP]},
        {"$gp", view.machine->reg[REG_GP]},
        {".extern", map->extern_base},
        {".text", map->regions[REGION_TEXT].first},
        {".kdata", map->regions[REGION_KERNEL_DATA].first},
        {".ktext", map->handler},
        {"MMIO", map->regions[REGION_MMIO].first},
    };
    if (dap_failed(adapter))
        return false;
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(landmarks); i++) {
        if (memory_map_region(map, landmarks[i].address) == REGION_NONE)
            continue;
        json_t *json = location_of(&view, landmarks[i].address);
        dap_put(adapter, json, "name", json_string(landmarks[i].name));
        dap_append(adapter, list, json);
    }
    return dap_respond(adapter, json_pack("{so}", "landmarks", list));
}

bool dap_view_address(struct adapter *adapter, json_t *arguments)
{
    struct dap_view view = dap_view_begin(adapter, arguments);
    uint32_t address;
    return dap_view_read_address(&view, arguments, "expression", &address) &&
           dap_respond(adapter, location_of(&view, address));
}
