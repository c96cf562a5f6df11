/* The rules that SPIM adds. A program can see how many words each makes, and what it leaves in $at,
 * hi and lo. With delay slots, those that branch within themselves give way to MARS's. */
#include "assemble/emit.h"

static struct arg constant(uint32_t value)
{
    return (struct arg){value, ARG_NUMBER};
}

/* Arithmetic and logic */

/* The instruction that takes `value` as it is in the place of a register, or INSN_UNDEFINED. */
static enum insn immediate_form(enum insn insn, uint32_t value)
{
    static const enum insn pairs[][2] = {
        {INSN_ADD, INSN_ADDI},   {INSN_ADDU, INSN_ADDIU}, {INSN_SLT, INSN_SLTI},
        {INSN_SLTU, INSN_SLTIU}, {INSN_AND, INSN_ANDI},   {INSN_OR, INSN_ORI},
        {INSN_XOR, INSN_XORI},   {INSN_SLLV, INSN_SLL},   {INSN_SRLV, INSN_SRL},
        {INSN_SRAV, INSN_SRA},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        enum operand last = isa_insns[pairs[i][1]].operands[2];
        bool fits = last == OPERAND_SIGNED ? fits_signed_16(value) : fits_unsigned_16(value);
        if (pairs[i][0] == insn && (fits || last == OPERAND_SHAMT))
            return pairs[i][1];
    }
    return INSN_UNDEFINED;
}

static void operate(struct expander *out, enum insn insn, uint32_t rd, uint32_t rs, struct arg last)
{
    enum insn immediate = immediate_form(insn, last.value);
    if (last.kind == ARG_NUMBER && immediate != INSN_UNDEFINED)
        emit(out, immediate, rd, rs, last.value);
    else
        emit(out, insn, rd, rs, emit_in_register(out, &last));
}

void expand_shortest(struct expander *out)
{
    operate(out, out->insn, operand(out, 0), operand(out, 1), *last_arg(out));
}

/* Subtracting a constant is adding its opposite. */
void expand_difference(struct expander *out)
{
    if (last_arg(out)->kind == ARG_GENERAL)
        expand_with_value(out);
    else
        operate(out, out->insn == INSN_SUB ? INSN_ADD : INSN_ADDU, operand(out, 0), operand(out, 1),
                constant(0U - operand(out, 2)));
}

/* Even a zero goes through $at. */
void expand_with_constant(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 1),
         emit_by_halves(out, REG_AT, last_arg(out)));
}

void expand_negate_if_below(struct expander *out)
{
    uint32_t rd = operand(out, 0);
    uint32_t rs = operand(out, 1);
    if (out->delay_slots) {
        out->insn = INSN_SUBU;
        expand_magnitude(out);
        return;
    }
    if (rd != rs)
        emit(out, INSN_ADDU, rd, REG_ZERO, rs);
    emit(out, INSN_BGEZ, rs, 1, 0);
    emit(out, out->insn, rd, REG_ZERO, rs);
}

void expand_product_or_zero(struct expander *out)
{
    if (last_arg(out)->kind == ARG_NUMBER && operand(out, 2) == 0)
        emit_by_halves(out, operand(out, 0), last_arg(out));
    else
        expand_checked_product(out);
}

/* Compilers write the bare instruction with $zero for its destination. */
static bool divide_for_nothing(struct expander *out)
{
    if (operand(out, 0) != REG_ZERO)
        return false;
    emit(out, out->insn, operand(out, 1), emit_in_register(out, last_arg(out)), 0);
    return true;
}

void expand_kept_quotient(struct expander *out)
{
    if (!divide_for_nothing(out))
        expand_quotient(out);
}

void expand_kept_remainder(struct expander *out)
{
    if (!divide_for_nothing(out))
        expand_remainder(out);
}

/* Comparisons */

/* Gives rd the value `truth`, unless `test` branches on the two operands to the word that the
 * caller appends. Returns the register that holds the last operand. */
static uint32_t set_unless(struct expander *out, enum insn test, bool truth)
{
    uint32_t rt = emit_in_register(out, last_arg(out));
    emit(out, test, rt, operand(out, 1), 2);
    emit(out, INSN_ORI, operand(out, 0), REG_ZERO, truth);
    emit(out, INSN_BEQ, REG_ZERO, REG_ZERO, 1);
    return rt;
}

void expand_choose_equal(struct expander *out)
{
    if (out->delay_slots) {
        expand_set_equal(out);
        return;
    }
    set_unless(out, INSN_BEQ, false);
    emit(out, INSN_ORI, operand(out, 0), REG_ZERO, 1);
}

void expand_choose_unequal(struct expander *out)
{
    if (out->delay_slots) {
        expand_set_unequal(out);
        return;
    }
    set_unless(out, INSN_BEQ, true);
    emit(out, INSN_ORI, operand(out, 0), REG_ZERO, 0);
}

void expand_choose_at_least(struct expander *out)
{
    if (out->delay_slots)
        expand_set_at_least(out);
    else
        emit(out, out->insn, operand(out, 0), set_unless(out, INSN_BNE, true), operand(out, 1));
}

void expand_choose_at_most(struct expander *out)
{
    if (out->delay_slots)
        expand_set_at_most(out);
    else
        emit(out, out->insn, operand(out, 0), operand(out, 1), set_unless(out, INSN_BNE, true));
}

/* Branches */

/* Branches if whether rs is above the second operand equals `wanted`. SPIM compares with a constant
 * plus one, which is wrong for the largest; that one is compared as it is. */
static void branch_if_above(struct expander *out, bool wanted)
{
    const struct arg *bound = &out->args->items[1];
    if (out->insn == INSN_SLT && bound->kind == ARG_NUMBER && bound->value != INT32_MAX) {
        operate(out, INSN_SLT, REG_AT, operand(out, 0), constant(bound->value + 1));
        wanted = !wanted;
    } else if (out->insn == INSN_SLTU && bound->kind == ARG_NUMBER && !out->delay_slots) {
        /* Equality is settled first, so that below is all that is left to ask. */
        emit_by_halves(out, REG_AT, bound);
        if (wanted)
            emit(out, INSN_BEQ, REG_AT, operand(out, 0), 2);
        else
            emit_branch(out, INSN_BEQ, REG_AT, operand(out, 0));
        emit(out, INSN_SLTU, REG_AT, operand(out, 0), REG_AT);
        wanted = !wanted;
    } else {
        emit(out, out->insn, REG_AT, emit_in_register(out, bound), operand(out, 0));
    }
    emit_branch(out, wanted ? INSN_BNE : INSN_BEQ, REG_AT, REG_ZERO);
}

void expand_branch_above(struct expander *out)
{
    branch_if_above(out, true);
}

void expand_branch_not_above(struct expander *out)
{
    branch_if_above(out, false);
}

/* Floating point. The bits of a number are in the second operand, and go on into the third. */

static void load_bits(struct expander *out, uint32_t reg, uint32_t bits)
{
    struct arg arg = constant(bits);
    emit(out, out->insn, emit_by_halves(out, REG_AT, &arg), reg, 0);
}

void expand_load_single(struct expander *out)
{
    load_bits(out, operand(out, 0), operand(out, 1));
}

void expand_load_double(struct expander *out)
{
    expand_load_single(out);
    load_bits(out, emit_next_register(out, operand(out, 0)), operand(out, 2));
}

void expand_predicate(struct expander *out)
{
    static const char *const names[] = {"f",  "un",   "eq",  "ueq", "olt", "ult", "ole", "ule",
                                        "sf", "ngle", "seq", "ngl", "lt",  "nge", "le",  "ngt"};
    struct text mnemonic = text_of(out->form->mnemonic);
    uint32_t predicate = 0;
    while (!text_is(text_slice(mnemonic, 2, mnemonic.size - 2), names[predicate]))
        predicate++;
    out->words[out->count++] =
        isa_encode(out->insn, (uint32_t[]){predicate, 0, operand(out, 0), operand(out, 1)});
}

/* The system */

void expand_bare(struct expander *out)
{
    emit(out, out->insn, 0, 0, 0);
}

void expand_superscalar_nop(struct expander *out)
{
    emit(out, out->insn, REG_ZERO, REG_ZERO, 1);
}

/* MIPS32 has no rfe, so its word is undefined. Old exception files hold one that never runs. */
void expand_retired(struct expander *out)
{
    out->words[out->count++] = 0x42000010;
}
