#include "debug/variables.h"

struct variable variables_at(const struct debugger *debugger, struct place place)
{
    const struct machine *machine = debugger_machine(debugger);
    struct variable variable = {place};
    variable.readable = place_read(machine, place, &variable.value);
    variable.changed = !debugger->move && changes_touch(&debugger->changes, machine, place);
    return variable;
}

struct variable variables_element(const struct debugger *debugger, struct place array,
                                  uint32_t index)
{
    uint32_t address = array.address + index * value_type_size(array.type);
    return variables_at(debugger, place_in_memory(address, array.type));
}

struct register_list variables_of_registers(const struct debugger *debugger)
{
    const struct debug_index *index = &debugger->index;
    struct register_list list = {0};
    for (enum reg reg = REG_ZERO; reg < REG_COUNT; reg++) {
        struct place place = debug_index_register(index, reg);
        bool in_double = value_type_is_real(place.type) && index->as_double[reg & ~1U];
        if (!in_double || index->as_single[reg])
            list.items[list.count++] = variables_at(debugger, place);
        place.type = VALUE_DOUBLE;
        if (in_double && reg % 2 == 0)
            list.items[list.count++] = variables_at(debugger, place);
    }
    return list;
}

bool variables_register_matters(const struct debugger *debugger, enum reg reg)
{
    return reg < REG_VADDR || debugger->index.used[reg] ||
           machine_has_handler(debugger_machine(debugger));
}

bool variables_register_is_live(const struct debugger *debugger, struct place place)
{
    enum reg reg = place.reg;
    if (debugger->index.used[reg] || place.type == VALUE_DOUBLE || reg == REG_V0 || reg == REG_A0)
        return true;
    return reg != REG_GP && variables_register_matters(debugger, reg) &&
           debugger_machine(debugger)->reg[reg] != 0;
}

struct variable variables_of_label(const struct debugger *debugger, const struct symbol *label)
{
    const struct machine *machine = debugger_machine(debugger);
    struct place place = place_in_memory(label->address, value_type_seen(machine, label->address));
    uint32_t count =
        place_label_size(machine->program, place.address) / value_type_size(place.type);
    if (count > 1)
        place.count = count;
    return variables_at(debugger, place);
}

struct place variables_stack_of(struct debug_frame frame)
{
    struct place words = {REG_NONE, frame.sp, 0, VALUE_WORD};
    if (frame.sp < frame.entry_sp)
        words.count = (frame.entry_sp - frame.sp - 1) / 4 + 1;
    return words;
}

bool variables_cover(const struct debugger *debugger, uint32_t address)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct program *program = machine->program;
    if (program->data.count == 0) /* as in an ELF file, which declares none */
        return machine_is_filled(machine, address) && !program_statement_at(program, address);
    return program_datum_at(program, address) ||
           (address >= program->map.heap_base &&
            address < session_process(debugger->session)->state.heap_end);
}
