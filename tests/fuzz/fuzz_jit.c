/* Runs any bytes as a program, compiled at once and in the observed loop, and aborts if the two
 * disagree.
 *
 * Two bytes choose the options. Then each five make an instruction: one picks its row of the table,
 * and four its operands. The same bytes are also the data and the first values of the registers. */
#include "../unit/comparing.h"
#include "platform/pages.h"
#include "support/bytes.h"

enum {
    OPTION_BYTES = 2,
    INSN_BYTES = 5,
    MOST_WORDS = 200,
    PARTS = 4, /* of a run, with a snapshot before the second and a return to it before the last */
    PART_STEPS = 400,
};

/* Labels stay near the code, and most offsets are small and aligned. */
static uint32_t make_word(const uint8_t *bytes, uint32_t address, struct range code)
{
    const struct insn_info *info = &isa_insns[bytes[0] % INSN_COUNT];
    uint32_t bits = bytes_get(bytes + 1, 4);
    uint32_t target = code.first + 4 * (bytes[1] % ((code.last - code.first) / 4 + 2));
    if (info->flags & BRANCHES)
        bits = (bits & 0xffff0000) | ((target - address - 4) / 4 & 0xffff);
    else if (info->operands[0] == OPERAND_TARGET)
        bits = target / 4;
    else if (info->operands[1] == OPERAND_OFFSET && bytes[2] % 4 != 0)
        bits = (bits & 0xffff0000) | (((bits & 0xfc) - 128) & 0xffff);
    return info->match | (bits & ~info->mask);
}

static struct program *make_program(const uint8_t *data, size_t size)
{
    struct program *program = program_new(&memory_maps[(data[0] & 3) % MAP_COUNT]);
    if (!program)
        abort();
    uint32_t words[MOST_WORDS + 2] = {0}, count = (uint32_t)(size - OPTION_BYTES) / INSN_BYTES;
    struct range code = {program->entry, program->entry + 4 * count};
    for (size_t i = 0; i < count; i++)
        words[i] =
            make_word(data + OPTION_BYTES + i * INSN_BYTES, code.first + 4 * (uint32_t)i, code);
    words[count] = isa_encode(INSN_J, (uint32_t[]){program->entry / 4});
    program->delay_slots = data[0] & 4;
    program->writable_text = data[0] & 8;
    program->compiled = data[0] & 16;
    program->dialect = &dialects[(data[1] & 3) % DIALECT_COUNT];
    if (!program_store(program, program->entry, words, (count + 2) * sizeof *words) ||
        !program_store(program, program->map.gp, data, size) ||
        (!(data[0] & 32) && !store_handler(program, data[1] & 4)) || !program_finish(program))
        abort();
    return program;
}

static enum stop serve_nothing(void *context)
{
    (void)context;
    return STOP_NONE;
}

static void watch_nothing(struct observer *self, struct machine *machine,
                          const struct decoded *insn)
{
    (void)self, (void)machine, (void)insn;
}

static struct machine *start(const struct program *program, const uint8_t *data, size_t size)
{
    struct machine *machine = machine_new(program, (struct environment){NULL, serve_nothing});
    if (!machine)
        abort();
    for (size_t i = 0; i < 4 * (size_t)(REG_HI - REG_AT); i++)
        ((uint8_t *)&machine->reg[REG_AT])[i] = data[i % size];
    const uint32_t addresses[] = {program->map.gp, program->map.sp + 4, program->entry};
    for (unsigned reg = REG_S0; reg <= REG_RA; reg++)
        machine->reg[reg] = addresses[(reg + 1) % COUNT_OF(addresses)];
    machine->calls.kept = data[0] & 64;
    if (data[0] & 128 && !machine_set_breakpoint(machine, program->entry + (data[1] & 0xf8U), true))
        abort();
    return machine;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < OPTION_BYTES || size > OPTION_BYTES + MOST_WORDS * INSN_BYTES)
        return 0;
    struct program *program = make_program(data, size);
    struct machine *machines[2] = {start(program, data, size), start(program, data, size)};
    struct snapshot *snapshots[2] = {NULL};
    struct observer observer = {.before = watch_nothing};
    machine_attach(machines[1], &observer);
    if (!machine_use_jit(machines[0], (struct jit_options){pages_of_system, .eager = true}))
        abort();

    for (unsigned part = 0; part < PARTS; part++) {
        enum stop stops[2];
        for (size_t i = 0; i < 2; i++) {
            if (part == 1)
                snapshots[i] = machine_save(machines[i]);
            if (part == PARTS - 1 && (!snapshots[i] || !machine_restore(machines[i], snapshots[i])))
                abort();
            stops[i] = machine_run(machines[i], machines[i]->now.steps + PART_STEPS + part);
        }
        if (stops[0] != stops[1] || difference(machines[0], machines[1]))
            abort();
    }
    for (size_t i = 0; i < 2; i++) {
        machine_discard(machines[i], snapshots[i]);
        machine_free(machines[i]);
    }
    program_free(program);
    return 0;
}
