#include "debug/heap_areas.h"

enum {
    SAMPLE_WORDS = 1024,
    MIN_STRIDE = 8,
    MAX_STRIDE = 128,
};

uint32_t heap_area_start(const struct debugger *debugger, struct pointee pointee)
{
    if (pointee.kind == POINTEE_HEAP)
        return debugger->heap.blocks.items[pointee.block - 1].address;
    return pointee.label->address;
}

bool heap_area_holds_words(const struct program *program, const struct symbol *label)
{
    const struct datum *datum = program_datum_at(program, label->address);
    if (label->code || label->address % 4 != 0)
        return false;
    if (!datum)
        return label->size >= 4;
    return datum->type == DATUM_WORD || datum->type == DATUM_SPACE;
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    while (b > 0) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* An area has been cut into records if its own words point into it at a regular distance. One such
 * word proves nothing, and nor do several in one record, as in a queue with its head and tail. */
static uint32_t find_stride(const struct machine *machine, uint32_t address, uint32_t size)
{
    uint32_t words[SAMPLE_WORDS], stride = 0, first = UINT32_MAX, last = 0;
    uint32_t count = size / 4 < SAMPLE_WORDS ? size / 4 : SAMPLE_WORDS;
    if (address % 4 != 0 || !machine_peek(machine, address, words, count * sizeof *words))
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        if (words[i] - address >= size)
            continue;
        stride = common_divisor(stride, words[i] - address);
        last = i * 4;
        if (first > last)
            first = last;
    }
    if (stride < MIN_STRIDE || stride > MAX_STRIDE || stride % 4 != 0)
        return 0;
    return first / stride == last / stride ? 0 : stride;
}

struct heap_area heap_area_around(const struct debugger *debugger, struct pointee pointee)
{
    const struct machine *machine = debugger_machine(debugger);
    struct heap_area area = {pointee};
    area.start.address = heap_area_start(debugger, pointee);
    if (pointee.kind == POINTEE_HEAP)
        area.size = debugger->heap.blocks.items[pointee.block - 1].size;
    else
        area.size = place_label_size(machine->program, area.start.address);
    if (!machine->program->map.compact)
        area.stride = find_stride(machine, area.start.address, area.size);
    return area;
}
