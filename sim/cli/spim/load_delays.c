#include "cli/spim/load_delays.h"

#include "machine/decode.h"

static struct decoded insn_at(const struct program *program, uint32_t address)
{
    uint32_t word = 0;
    program_word_at(program, address, &word);
    return decode(program, word, address);
}

static bool reads(const struct program *program, uint32_t address, unsigned reg)
{
    struct decoded insn = insn_at(program, address);
    if (insn.insn == INSN_SYSCALL)
        return reg == REG_V0 || (reg >= REG_A0 && reg <= REG_A3);
    return memchr(insn.use.reads, (int)reg, insn.use.read_count) != NULL;
}

static bool is_hazard(const struct program *program, uint32_t address)
{
    struct decoded load = insn_at(program, address);
    if (!(load.flags & LOADS))
        return false;
    struct decoded before = insn_at(program, address - 4);
    bool in_slot = program->delay_slots && before.flags & (BRANCHES | JUMPS);
    uint32_t target;
    if (in_slot && program_target(program, before.word, before.address, &target) &&
        reads(program, target, load.operands.d))
        return true;
    return !(in_slot && before.flags & JUMPS) && reads(program, address + 4, load.operands.d);
}

const struct statement *load_delays_find_hazard(const struct program *program)
{
    VEC_EACH(const struct statement, statement, &program->statements) {
        if (is_hazard(program, statement->address + 4 * (statement->words - 1)))
            return statement;
    }
    return NULL;
}
