#include "machine/decode.h"

static bool has_odd_double(const struct insn_info *info, uint32_t word)
{
    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++) {
        enum operand operand = info->operands[i];
        if (isa_operands[operand].type == TYPE_DOUBLE && isa_field(operand, word) % 2)
            return true;
    }
    return false;
}

bool decode_has_odd_double(uint32_t word)
{
    return has_odd_double(&isa_insns[isa_decode(word)], word);
}

static struct operands assign_roles(const struct program *program, const struct insn_info *info,
                                    uint32_t word, uint32_t address)
{
    struct operands roles = {.d = info->flags & LINKS ? REG_RA : REG_NONE};
    uint8_t *sources[] = {&roles.s, &roles.t, &roles.u};
    size_t next_source = info->flags & (LOADS | STORES) ? 1 : 0;

    for (size_t i = 0; i < MAX_OPERANDS && info->operands[i]; i++) {
        enum operand operand = info->operands[i];
        const struct operand_info *kind = &isa_operands[operand];
        uint32_t field = isa_field(operand, word);
        enum reg reg = isa_operand_reg(operand, word);
        if (kind->type == TYPE_LABEL)
            program_target(program, word, address, &roles.imm);
        else if (kind->type == TYPE_FLAG)
            roles.u = (uint8_t)(1U << field);
        else if (operand == OPERAND_BIT)
            roles.u = (uint8_t)field;
        else if (operand == OPERAND_BASE)
            roles.s = (uint8_t)reg;
        else if (!(kind->use & (READ | WRITTEN)))
            roles.imm = field;
        else {
            if (kind->use & WRITTEN)
                roles.d = (uint8_t)(reg == REG_ZERO ? REG_NONE : reg);
            if (kind->use & READ && next_source < COUNT_OF(sources))
                *sources[next_source++] = (uint8_t)(reg == REG_NONE ? REG_ZERO : reg);
        }
    }
    return roles;
}

struct decoded decode(const struct program *program, uint32_t word, uint32_t address)
{
    struct decoded decoded = {
        .address = address, .word = word, .insn = INSN_UNDEFINED, .valid = true};
    enum insn insn = isa_decode(word);
    const struct insn_info *info = &isa_insns[insn];
    if ((!program->compiled && !dialect_has_insn(program->dialect, insn)) ||
        has_odd_double(info, word))
        return decoded;
    decoded.insn = (uint8_t)insn;
    decoded.flags = (uint16_t)info->flags;
    decoded.operands = assign_roles(program, info, word, address);
    decoded.use = isa_reg_use(word);
    return decoded;
}
