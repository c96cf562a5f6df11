/* The rules that mipsy adds. */
#include "assemble/emit.h"

enum {
    PRINT_INT = 1,
    PRINT_STRING = 4,
    PRINT_CHAR = 11,
};

/* The stack */

static void push(struct expander *out, uint32_t reg)
{
    emit(out, INSN_ADDIU, REG_SP, REG_SP, (uint32_t)-4);
    emit(out, INSN_SW, reg, 0, REG_SP);
}

static void pop(struct expander *out, uint32_t reg)
{
    emit(out, INSN_LW, reg, 0, REG_SP);
    emit(out, INSN_ADDIU, REG_SP, REG_SP, 4);
}

void expand_push(struct expander *out)
{
    push(out, operand(out, 0));
}

void expand_pop(struct expander *out)
{
    pop(out, operand(out, 0));
}

void expand_begin(struct expander *out)
{
    push(out, REG_FP);
    emit(out, INSN_ADDU, REG_FP, REG_ZERO, REG_SP);
}

void expand_end(struct expander *out)
{
    emit(out, INSN_ADDIU, REG_SP, REG_FP, 4);
    emit(out, INSN_LW, REG_FP, 0, REG_FP);
}

/* Arithmetic and logic */

void expand_increment(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 0), 1);
}

void expand_decrement(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 0), UINT32_MAX);
}

void expand_low_byte(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 1), UINT8_MAX);
}

void expand_low_half(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 1), UINT16_MAX);
}

/* An instruction with two sources and no destination. */
void expand_on_value(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), emit_in_register(out, last_arg(out)), 0);
}

/* Printing */

static void print(struct expander *out, uint32_t service)
{
    uint32_t reg = emit_in_register(out, last_arg(out));
    push(out, REG_A0);
    emit(out, INSN_ADDU, REG_A0, REG_ZERO, reg);
    push(out, REG_V0);
    emit(out, INSN_ADDIU, REG_V0, REG_ZERO, service);
    emit(out, out->insn, 0, 0, 0);
    pop(out, REG_V0);
    pop(out, REG_A0);
}

void expand_print_integer(struct expander *out)
{
    print(out, PRINT_INT);
}

void expand_print_character(struct expander *out)
{
    print(out, PRINT_CHAR);
}

void expand_print_string(struct expander *out)
{
    print(out, PRINT_STRING);
}
