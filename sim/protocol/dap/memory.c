/* Memory as bytes, and as instructions. */
#include "protocol/dap/arguments.h"

#include "protocol/dap/base64.h"
#include "protocol/dap/places.h"
#include "protocol/dap/sources.h"

#include <inttypes.h>

enum {
    MAX_READ_BYTES = 4 << 20,
    MAX_WRITTEN_BYTES = 4 << 10,
    MAX_INSTRUCTIONS = 1 << 16,
};

/* How many of `most` bytes from `address` are all in the memory map, or all outside it. */
static int64_t stretch_size(const struct memory_map *map, int64_t address, int64_t most,
                            bool mapped)
{
    int64_t size = 0;
    for (; size < most; size++) {
        int64_t at = address + size;
        if (mapped !=
            (at >= 0 && at <= UINT32_MAX && memory_map_region(map, (uint32_t)at) != REGION_NONE))
            break;
    }
    return size;
}

/* The client may ask about what lies before address 0, which has no spelling in hex. */
static json_t *spell_address(int64_t address)
{
    if (address < 0)
        return json_sprintf("%" PRId64, address);
    return json_sprintf("0x%08" PRIx64, (uint64_t)address);
}

bool dap_read_memory(struct adapter *adapter, json_t *arguments)
{
    const struct machine *machine = debugger_machine(adapter->debugger);
    const struct memory_map *map = &machine->program->map;
    int64_t address = dap_address(adapter, arguments, "memoryReference");
    int64_t count = dap_integer(adapter, arguments, "count", 0, MAX_READ_BYTES);
    if (!dap_insist(adapter, arguments, "count") || dap_failed(adapter))
        return false;
    int64_t size = stretch_size(map, address, count, true);
    int64_t unreadable = stretch_size(map, address + size, count - size, false);
    struct buffer bytes = {0}, data = {0};
    char *room = buffer_extend(&bytes, (size_t)size);
    if (dap_require(adapter, room != NULL) && size > 0)
        machine_peek(machine, (uint32_t)address, room, (size_t)size);
    base64_add(&data, buffer_text(&bytes));
    buffer_free(&bytes);
    return dap_respond(adapter,
                       json_pack("{so so sI}", "address", spell_address(address), "data",
                                 json_of_buffer(&data), "unreadableBytes", (json_int_t)unreadable));
}

static bool write_bytes(struct adapter *adapter, int64_t address, struct text bytes, bool partly)
{
    const struct machine *machine = debugger_machine(adapter->debugger);
    struct progress before = machine->now;
    if (bytes.size > MAX_WRITTEN_BYTES)
        return dap_fail(adapter, "at most %d bytes can be written at once", MAX_WRITTEN_BYTES);
    int64_t size = stretch_size(&machine->program->map, address, (int64_t)bytes.size, true);
    if (size < (int64_t)bytes.size && !partly)
        return dap_fail(adapter, "some of those bytes are outside the memory");
    for (int64_t i = 0; i < size; i++) {
        if (!dap_change(adapter, place_in_memory((uint32_t)(address + i), VALUE_CHAR),
                        (struct value){VALUE_CHAR, (uint8_t)bytes.data[i]}))
            return false;
    }
    dap_respond(adapter, json_pack("{sI}", "bytesWritten", (json_int_t)size));
    dap_announce_change(adapter, before);
    return true;
}

bool dap_write_memory(struct adapter *adapter, json_t *arguments)
{
    int64_t address = dap_address(adapter, arguments, "memoryReference");
    bool partly = dap_flag(adapter, arguments, "allowPartial", false);
    struct buffer bytes = {0};
    dap_insist(adapter, arguments, "data");
    if (!base64_decode(&bytes, dap_string(adapter, arguments, "data")))
        dap_fail(adapter, "'data' must be in base64");
    bool written = !dap_failed(adapter) && dap_require(adapter, !bytes.failed) &&
                   write_bytes(adapter, address, buffer_text(&bytes), partly);
    buffer_free(&bytes);
    return written;
}

static bool holds_instruction(const struct machine *machine, int64_t address)
{
    const struct program *program = machine->program;
    if (address < 0 || address > UINT32_MAX || address % 4 != 0)
        return false;
    enum region region = memory_map_region(&program->map, (uint32_t)address);
    return (region_is_text(region) || (program->writable_text && region != REGION_NONE)) &&
           machine_is_filled(machine, (uint32_t)address);
}

static json_t *instruction_at(struct adapter *adapter, int64_t at)
{
    const struct machine *machine = debugger_machine(adapter->debugger);
    if (!holds_instruction(machine, at))
        return json_pack("{so ss ss}", "address", spell_address(at), "instruction", "",
                         "presentationHint", "invalid");
    uint32_t address = (uint32_t)at, word = 0;
    machine_peek(machine, address, &word, sizeof word);
    struct buffer text = {0};
    format_value(&text, machine, (struct value){VALUE_WORD, address}, FORMAT_INSTRUCTION);
    json_t *json =
        json_pack("{so so so}", "address", spell_address(at), "instructionBytes",
                  json_sprintf("%08" PRIx32, word), "instruction", json_of_buffer(&text));
    const struct symbol *label = debug_index_function_at(machine->program, address);
    if (label)
        dap_put(adapter, json, "symbol", json_of_text(text_of(label->name)));
    dap_put_line(adapter, json, "location", program_span_at(machine->program, address));
    return json;
}

bool dap_disassemble(struct adapter *adapter, json_t *arguments)
{
    int64_t address = dap_address(adapter, arguments, "memoryReference");
    int64_t skipped = dap_integer(adapter, arguments, "instructionOffset", INT32_MIN, INT32_MAX);
    int64_t count = dap_integer(adapter, arguments, "instructionCount", 0, MAX_INSTRUCTIONS);
    if (!dap_insist(adapter, arguments, "instructionCount") || dap_failed(adapter))
        return false;
    json_t *list = json_array();
    for (int64_t i = 0; i < count; i++)
        dap_append(adapter, list, instruction_at(adapter, address + 4 * (skipped + i)));
    return dap_respond(adapter, json_pack("{so}", "instructions", list));
}
