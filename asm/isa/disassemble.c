#include "isa/isa.h"

#include <inttypes.h>

static void add_operand(struct buffer *out, enum operand operand, uint32_t word, uint32_t target)
{
    uint32_t field = isa_field(operand, word);
    switch (isa_operands[operand].type) {
    case TYPE_GENERAL:
    case TYPE_SINGLE:
    case TYPE_DOUBLE:
        buffer_add_string(out, reg_name(isa_operand_reg(operand, word)));
        break;
    case TYPE_COPROCESSOR0:
    case TYPE_FCSR:
        buffer_printf(out, "$%" PRIu32, field);
        break;
    case TYPE_LABEL:
        buffer_printf(out, "0x%08" PRIx32, target);
        break;
    default:
        if (operand == OPERAND_UNSIGNED && field > 9)
            buffer_printf(out, "0x%" PRIx32, field);
        else
            buffer_printf(out, "%" PRId32, (int32_t)field);
    }
}

static void add_mnemonic(struct buffer *out, enum insn insn, uint32_t word)
{
    static const char predicates[16][5] = {"f",  "un",   "eq",  "ueq", "olt", "ult", "ole", "ule",
                                           "sf", "ngle", "seq", "ngl", "lt",  "nge", "le",  "ngt"};
    if (isa_insns[insn].operands[0] == OPERAND_PREDICATE)
        buffer_printf(out, "c.%s.%c", predicates[isa_field(OPERAND_PREDICATE, word)],
                      insn == INSN_C_COND_S ? 's' : 'd');
    else
        buffer_add_string(out, isa_insns[insn].mnemonic);
}

/* The BIT field holds a last bit, where source code gives the width of the bit field. */
static uint32_t bit_field_width(enum insn insn, uint32_t word)
{
    uint32_t width = isa_field(OPERAND_BIT, word) + 1;
    return insn == INSN_INS ? width - isa_field(OPERAND_SHAMT, word) : width;
}

static bool is_left_out(enum operand operand, uint32_t word)
{
    uint32_t implied = operand == OPERAND_RD_LINK ? REG_RA : 0;
    return operand == OPERAND_PREDICATE ||
           (isa_operands[operand].use & OPTIONAL && isa_field(operand, word) == implied);
}

void isa_disassemble(struct buffer *out, uint32_t word, uint32_t target)
{
    enum insn insn = isa_decode(word);
    add_mnemonic(out, insn, word);
    if (insn == INSN_UNDEFINED)
        buffer_printf(out, " 0x%08" PRIx32, word);

    const char *separator = " ";
    for (size_t i = 0; i < MAX_OPERANDS && isa_insns[insn].operands[i]; i++) {
        enum operand operand = isa_insns[insn].operands[i];
        if (is_left_out(operand, word))
            continue;
        bool bracketed = isa_operands[operand].use & BRACKETED;
        buffer_add_string(out, bracketed ? "(" : separator);
        if (operand == OPERAND_BIT)
            buffer_printf(out, "%" PRId32, (int32_t)bit_field_width(insn, word));
        else
            add_operand(out, operand, word, target);
        buffer_add_string(out, bracketed ? ")" : "");
        separator = ", ";
    }
}
