#include "isa/isa.h"

const struct operand_info isa_operands[OPERAND_COUNT] = {
#define OPERAND(id, ...) [OPERAND_##id] = {__VA_ARGS__},
#include "isa/operands.def"
#undef OPERAND
};

/* The operands by the short names that the instruction list uses. */
enum {
#define OPERAND(id, ...) id = OPERAND_##id,
#include "isa/operands.def"
#undef OPERAND
};

const struct insn_info isa_insns[INSN_COUNT + 1] = {
#define LIST(...) __VA_ARGS__
#define INSN(id, mnemonic, operands, ...) [INSN_##id] = {mnemonic, {LIST operands}, __VA_ARGS__},
#include "isa/instructions.def"
#undef INSN
    [INSN_UNDEFINED] = {".word", {NO_OPERAND}, 0, 0, 0, "not an instruction"},
};

enum insn isa_decode(uint32_t word)
{
    enum insn insn = 0;
    while ((word & isa_insns[insn].mask) != isa_insns[insn].match)
        insn++;
    return insn;
}

static uint32_t low_bits(uint32_t value, unsigned bits)
{
    return value & ((1U << bits) - 1);
}

uint32_t isa_encode(enum insn insn, const uint32_t fields[])
{
    const struct insn_info *info = &isa_insns[insn];
    uint32_t word = info->match;
    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++) {
        const struct operand_info *operand = &isa_operands[info->operands[i]];
        word |= low_bits(fields[i], operand->bits) << operand->shift;
    }
    return word;
}

uint32_t isa_field(enum operand operand, uint32_t word)
{
    const struct operand_info *info = &isa_operands[operand];
    uint32_t field = low_bits(word >> info->shift, info->bits);
    if (info->type == TYPE_SIGNED || operand == OPERAND_BRANCH)
        return (field ^ 0x8000) - 0x8000;
    return field;
}

enum reg isa_operand_reg(enum operand operand, uint32_t word)
{
    uint32_t field = isa_field(operand, word);
    switch (isa_operands[operand].type) {
    case TYPE_GENERAL:
        return (enum reg)field;
    case TYPE_SINGLE:
    case TYPE_DOUBLE:
        return (enum reg)(REG_F0 + field);
    case TYPE_COPROCESSOR0:
        return reg_of_coprocessor0(field);
    case TYPE_FCSR:
        return REG_FCSR;
    case TYPE_FLAG:
        return REG_FLAGS;
    default:
        return REG_NONE;
    }
}

bool isa_target(uint32_t word, uint32_t address, uint32_t *target)
{
    const struct insn_info *info = &isa_insns[isa_decode(word)];
    if (info->flags & BRANCHES)
        *target = address + 4 + isa_field(OPERAND_BRANCH, word) * 4;
    else if (info->operands[0] == OPERAND_TARGET)
        *target = ((address + 4) & 0xf0000000) | isa_field(OPERAND_TARGET, word) * 4;
    else
        return false;
    return true;
}

static void note_use(struct reg_use *use, enum reg reg, bool read, bool written)
{
    if (reg == REG_ZERO || reg == REG_NONE)
        return;
    if (read)
        use->reads[use->read_count++] = (uint8_t)reg;
    if (written)
        use->writes[use->write_count++] = (uint8_t)reg;
}

struct reg_use isa_reg_use(uint32_t word)
{
    enum insn insn = isa_decode(word);
    const struct insn_info *info = &isa_insns[insn];
    struct reg_use use = {0};
    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++) {
        const struct operand_info *operand = &isa_operands[info->operands[i]];
        enum reg reg = isa_operand_reg(info->operands[i], word);
        bool read = operand->use & READ;
        bool written = operand->use & WRITTEN;
        if (!(operand->use & HIGH_HALF))
            note_use(&use, reg, read, written);
        if (operand->type == TYPE_DOUBLE || operand->type == TYPE_FCSR)
            note_use(&use, operand->type == TYPE_FCSR ? REG_FLAGS : reg | 1, read, written);
    }
    note_use(&use, REG_HI, info->flags & READS_HI, info->flags & WRITES_HI);
    note_use(&use, REG_LO, info->flags & READS_LO, info->flags & WRITES_LO);
    note_use(&use, REG_RA, false, info->flags & LINKS && insn != INSN_JALR);
    note_use(&use, REG_EPC, insn == INSN_ERET, false);
    note_use(&use, REG_STATUS, insn == INSN_ERET, insn == INSN_ERET);
    return use;
}
