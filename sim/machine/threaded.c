#include "machine/threaded.h"

enum {
    LONGEST_HANDLER = 2, /* the most words that one handler runs */
};

struct threaded_code *threaded_code_new(const struct program *program)
{
    struct range words = {UINT32_MAX, 0};
    VEC_EACH(const struct segment, segment, &program->segments) {
        uint32_t last = segment->address + (uint32_t)segment->bytes.count - 1;
        if (memory_map_region(&program->map, segment->address) != REGION_TEXT)
            continue;
        words.first = segment->address / 4 < words.first ? segment->address / 4 : words.first;
        words.last = last / 4 > words.last ? last / 4 : words.last;
    }
    uint32_t count = words.first <= words.last ? words.last - words.first + 1 : 0;

    struct threaded_code *code = malloc(sizeof *code + (count + (size_t)1) * sizeof(struct op));
    if (!code)
        return NULL;
    *code = (struct threaded_code){.first = words.first * 4, .count = count};
    if (program->delay_slots) {
        code->slot_handlers = calloc(count + (size_t)1, sizeof *code->slot_handlers);
        if (!code->slot_handlers) {
            free(code);
            return NULL;
        }
    }
    return code;
}

void threaded_code_free(struct threaded_code *code)
{
    if (code)
        free(code->slot_handlers);
    free(code);
}

void threaded_code_forget(struct threaded_code *code, uint32_t address)
{
    for (uint32_t back = 0; code->handlers && back < LONGEST_HANDLER; back++) {
        uint32_t index = (address - code->first) / 4 - back;
        if (index < code->count)
            code->ops[index].handler = code->handlers[HANDLER_LINK];
    }
}

void threaded_code_forget_all(struct threaded_code *code)
{
    for (uint32_t i = 0; code->handlers && i <= code->count; i++)
        code->ops[i].handler = code->handlers[HANDLER_LINK];
}

static bool transfers_control(enum insn insn)
{
    return isa_insns[insn].flags & (BRANCHES | JUMPS);
}

static enum handler plain_handler(enum insn insn)
{
    return insn == INSN_UNDEFINED ? HANDLER_GIVE_UP : HANDLER_NOP + 2 * insn;
}

static enum handler delayed_handler(enum insn insn)
{
    return HANDLER_DELAYED_NOP + 2 * insn;
}

/* Fills in the operands of an op and returns its instruction, or INSN_UNDEFINED if the fast loop
 * must leave it alone. */
static enum insn prepare(struct machine *machine, size_t index)
{
    struct threaded_code *code = machine->threaded;
    uint32_t address = code->first + (uint32_t)index * 4;
    const struct decoded *decoded = index < code->count ? machine_fetch(machine, address) : NULL;
    if (!decoded || machine_has_breakpoint(machine, address))
        return INSN_UNDEFINED;

    struct operands *operands = &code->ops[index].operands;
    *operands = decoded->operands;
    if (decoded->flags & BRANCHES || decoded->insn == INSN_J || decoded->insn == INSN_JAL) {
        uint32_t target = (operands->imm - code->first) / 4;
        if (target > code->count)
            return INSN_UNDEFINED;
        operands->imm = (target - (uint32_t)index - 1) * (uint32_t)sizeof(struct op);
    }
    return decoded->insn;
}

static enum handler choose_handler(struct machine *machine, size_t index)
{
    enum insn insn = prepare(machine, index);
    if (!transfers_control(insn))
        return plain_handler(insn);
    if (!machine->program->delay_slots)
        return isa_insns[insn].flags & ANNULS ? HANDLER_GIVE_UP : plain_handler(insn);

    enum insn slot = prepare(machine, index + 1);
    if (slot == INSN_UNDEFINED || transfers_control(slot))
        return HANDLER_GIVE_UP;
    machine->threaded->slot_handlers[index] = (uint16_t)delayed_handler(slot);
    return delayed_handler(insn);
}

void threaded_code_link(struct machine *machine, size_t index)
{
    struct threaded_code *code = machine->threaded;
    code->ops[index].handler = code->handlers[choose_handler(machine, index)];
}
