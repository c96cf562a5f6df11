#include "protocol/dap/containers.h"

#include "debug/scan.h"

#include <inttypes.h>

void dap_child_free(struct dap_child *child)
{
    buffer_free(&child->name);
    buffer_free(&child->expression);
}

void dap_children_free(dap_children *children)
{
    VEC_EACH(struct dap_child, child, children)
        dap_child_free(child);
    VEC_FREE(children);
}

/* Gathers one page of a container's children. */
struct listing {
    const struct debugger *debugger;
    struct dap_container container;
    size_t skipped, room; /* still to be */
    dap_children *children;
    bool failed;
};

/* The next child to fill in; NULL if it is not on the page. */
static struct dap_child *next_child(struct listing *listing, struct place place)
{
    if (listing->skipped > 0) {
        listing->skipped--;
        return NULL;
    }
    if (listing->room == 0)
        return NULL;
    listing->room--;
    if (VEC_PUSH(listing->children, (struct dap_child){.place = place}))
        return VEC_LAST(listing->children);
    listing->failed = true;
    return NULL;
}

static void add_register(struct listing *listing, struct place place)
{
    const struct debugger *debugger = listing->debugger;
    struct dap_child *child = next_child(listing, place);
    if (!child)
        return;
    if (place.type == VALUE_DOUBLE && debugger->index.as_single[place.reg])
        buffer_add_string(&child->name, "(double)"); /* it is listed as a float too */
    format_place(&child->name, debugger_machine(debugger), place);
    buffer_add_text(&child->expression, buffer_text(&child->name));
}

static void list_registers(struct listing *listing, bool live)
{
    struct register_list registers = variables_of_registers(listing->debugger);
    for (size_t i = 0; i < registers.count; i++) {
        struct place place = registers.items[i].place;
        bool is_live =
            place.reg != REG_ZERO && variables_register_is_live(listing->debugger, place);
        if (is_live == live)
            add_register(listing, place);
    }
    if (live)
        add_register(listing, (struct place){PLACE_PC, 0, 1, VALUE_WORD});
}

static void list_labels(struct listing *listing)
{
    const struct debugger *debugger = listing->debugger;
    const struct program *program = debugger->index.program;
    struct scope scope = listing->container.scope;
    VEC_EACH(struct symbol *const, entry, &program->symbols) {
        const struct symbol *label = *entry;
        struct dap_child *child = label->code ? NULL : next_child(listing, (struct place){0});
        if (!child)
            continue;
        child->place = variables_of_label(debugger, label).place;
        buffer_add_string(&child->name, label->name);
        if (debug_index_find_label(scope.index, text_of(label->name), scope.file) == label)
            buffer_add_string(&child->expression, label->name);
        else if (label->module < program->modules.count)
            buffer_printf(&child->name, " (%s)",
                          format_file_name(program->modules.items[label->module]));
        else
            buffer_printf(&child->name, " (0x%08" PRIx32 ")", label->address);
    }
}

/* A block is words, unless it holds text or is too short for one. */
static struct place block_contents(const struct machine *machine, uint32_t address, uint32_t size)
{
    struct place place = place_in_memory(address, VALUE_WORD);
    if (size < 4 || address % 4 != 0 || value_holds_text(machine, address, size))
        place.type = VALUE_CHAR;
    place.count = (size - 1) / value_type_size(place.type) + 1;
    return place;
}

static void list_blocks(struct listing *listing)
{
    const struct debugger *debugger = listing->debugger;
    size_t index = listing->skipped, count = heap_record_count(&debugger->heap);
    for (listing->skipped = 0; index < count && listing->room > 0; index++) {
        struct heap_block block = debugger->heap.blocks.items[index];
        struct dap_child *child = next_child(
            listing, block_contents(debugger_machine(debugger), block.address, block.size));
        if (child)
            buffer_printf(&child->name, "0x%08" PRIx32, block.address);
    }
}

static void add_element(struct listing *listing, uint32_t index)
{
    struct place whole = listing->container.place;
    uint32_t offset = index * value_type_size(whole.type);
    struct dap_child *child =
        next_child(listing, place_in_memory(whole.address + offset, whole.type));
    if (!child)
        return;
    if (listing->container.kind == CONTAINER_FRAME)
        buffer_printf(&child->name, "%" PRIu32 "($sp)", offset);
    else if (listing->container.kind == CONTAINER_OUTER_FRAME)
        buffer_printf(&child->name, "0x%08" PRIx32 " (+%" PRIu32 ")", child->place.address, offset);
    else
        buffer_printf(&child->name, "[%" PRIu32 "]", index);
    format_memory_expression(&child->expression, child->place);
}

static void list_elements(struct listing *listing)
{
    size_t index = listing->skipped;
    for (listing->skipped = 0; index < listing->container.place.count && listing->room > 0; index++)
        add_element(listing, (uint32_t)index);
}

bool dap_container_list(const struct debugger *debugger, struct dap_container container,
                        size_t start, size_t most, dap_children *children)
{
    struct listing listing = {debugger, container, start, most, children};
    if (container.kind == CONTAINER_REGISTERS || container.kind == CONTAINER_IDLE_REGISTERS)
        list_registers(&listing, container.kind == CONTAINER_REGISTERS);
    else if (container.kind == CONTAINER_DATA)
        list_labels(&listing);
    else if (container.kind == CONTAINER_HEAP)
        list_blocks(&listing);
    else
        list_elements(&listing);
    return !listing.failed;
}

size_t dap_container_length(const struct debugger *debugger, struct dap_container container)
{
    if (container.kind == CONTAINER_HEAP)
        return heap_record_count(&debugger->heap);
    return container.place.count;
}

/* Where among numbered children the one called `name` would be. */
static size_t index_of(const struct debugger *debugger, struct dap_container container,
                       struct text name)
{
    uint64_t number = 0;
    scan_symbol(&name, "[");
    scan_parse_number(scan_name(&name), &number);
    if (container.kind == CONTAINER_HEAP)
        return heap_record_find(&debugger->heap, (uint32_t)number) - 1;
    if (container.kind == CONTAINER_OUTER_FRAME)
        return (uint32_t)(number - container.place.address) / 4;
    return (uint32_t)(container.kind == CONTAINER_FRAME ? number / 4 : number);
}

bool dap_container_find(const struct debugger *debugger, struct dap_container container,
                        struct text name, struct place *place)
{
    dap_children children = {0};
    if (dap_container_length(debugger, container) > 0)
        dap_container_list(debugger, container, index_of(debugger, container, name), 1, &children);
    else
        dap_container_list(debugger, container, 0, SIZE_MAX, &children);
    bool found = false;
    VEC_EACH(const struct dap_child, child, &children) {
        if (!found && text_equal(buffer_text(&child->name), name)) {
            *place = child->place;
            found = true;
        }
    }
    dap_children_free(&children);
    return found;
}

/* The values of `whole` from `address` on; none unless one starts there. */
static struct place rest_of(struct place whole, uint32_t address)
{
    uint32_t size = value_type_size(whole.type), offset = address - whole.address;
    struct place rest = {REG_NONE, address, 0, whole.type};
    if (address >= whole.address && offset % size == 0 && offset / size < whole.count)
        rest.count = whole.count - offset / size;
    return rest;
}

static struct place pointed_to(const struct debugger *debugger, uint32_t address)
{
    const struct machine *machine = debugger_machine(debugger);
    size_t number = heap_record_find(&debugger->heap, address);
    if (number > 0) {
        struct heap_block block = debugger->heap.blocks.items[number - 1];
        return block_contents(machine, address, block.size - (address - block.address));
    }
    const struct symbol *label = program_symbol_before(machine->program, address);
    if (label && !label->code && variables_cover(debugger, address))
        return rest_of(variables_of_label(debugger, label).place, address);
    if (address >= machine->reg[REG_SP])
        return rest_of(variables_stack_of(frames_owning(debugger, address)), address);
    return (struct place){0};
}

struct dap_container dap_container_behind(const struct debugger *debugger, struct value value)
{
    struct dap_container container = {CONTAINER_NONE};
    uint32_t address = (uint32_t)value.bits;
    if (value.type == VALUE_WORD && format_looks_like_address(debugger->index.program, address))
        container.place = pointed_to(debugger, address);
    if (container.place.count > 0)
        container.kind = CONTAINER_ARRAY;
    return container;
}
