#include "debug/pointers.h"

#include <inttypes.h>

enum {
    MAX_SMALL_RECORD_BYTES = 12
};

struct pointee pointers_follow(const struct debugger *debugger, uint32_t word)
{
    const struct program *program = debugger->index.program;
    enum region region = memory_map_region(&program->map, word);
    bool likely = format_looks_like_address(program, word);
    size_t block = heap_record_find(&debugger->heap, word);

    /* In a compact map many a number is in the heap, so only the start of a block counts. */
    if (block > 0 && (likely || debugger->heap.blocks.items[block - 1].address == word))
        return (struct pointee){POINTEE_HEAP, word, .block = block};
    if (!likely)
        return (struct pointee){POINTEE_NONE};
    if (region_is_text(region))
        return (struct pointee){POINTEE_CODE, word};
    if (region == REGION_STACK)
        return (struct pointee){POINTEE_STACK, word};
    if (region == REGION_MMIO)
        return (struct pointee){POINTEE_DEVICE, word};
    const struct symbol *label = program_symbol_before(program, word);
    if (label && (word - label->address < label->size || program_datum_at(program, word)))
        return (struct pointee){POINTEE_DATA, word, label};
    return (struct pointee){POINTEE_NONE};
}

static void add_stack_name(struct buffer *out, const struct debugger *debugger, uint32_t address)
{
    struct debug_frame frame = frames_owning(debugger, address);
    const struct symbol *function =
        debug_index_function_at(debugger->index.program, frame.function);
    buffer_add_string(out, "stack");
    if (function && address >= frame.sp && address < frame.entry_sp) {
        buffer_add_string(out, " of ");
        frames_add_function(out, debugger->index.program, frame.function);
    }
}

void pointers_add_name(struct buffer *out, const struct debugger *debugger, struct pointee pointee)
{
    if (pointee.kind == POINTEE_HEAP) {
        uint32_t offset = pointee.address - debugger->heap.blocks.items[pointee.block - 1].address;
        buffer_printf(out, "block %zu", pointee.block);
        if (offset > 0)
            buffer_printf(out, "+%" PRIu32, offset);
    } else if (pointee.kind == POINTEE_STACK) {
        add_stack_name(out, debugger, pointee.address);
    } else if (pointee.kind == POINTEE_DEVICE) {
        buffer_add_string(out, "MMIO");
    } else if (!format_label(out, debugger->index.program, pointee.address)) {
        buffer_add_string(out, "code");
    }
}

bool pointers_holds_text(const struct machine *machine, uint32_t address, uint32_t size)
{
    if (!value_holds_text(machine, address, size))
        return false;
    /* Many a number in a small record is four bytes that could be letters. */
    char start[5] = {0};
    machine_peek(machine, address, start, size < sizeof start ? size : sizeof start);
    return size > MAX_SMALL_RECORD_BYTES || size % 4 != 0 || !memchr(start, '\0', sizeof start);
}

bool pointers_is_text(const struct debugger *debugger, struct pointee pointee)
{
    const struct machine *machine = debugger_machine(debugger);
    if (pointee.kind == POINTEE_HEAP) {
        struct heap_block block = debugger->heap.blocks.items[pointee.block - 1];
        return pointers_holds_text(machine, pointee.address,
                                   block.address + block.size - pointee.address);
    }
    const struct datum *datum = program_datum_at(machine->program, pointee.address);
    if (pointee.kind != POINTEE_DATA || !datum)
        return false;
    if (datum->type == DATUM_SPACE)
        return value_holds_text(machine, datum->address, datum->size);
    return datum->type == DATUM_ASCII || datum->type == DATUM_ASCIIZ;
}
