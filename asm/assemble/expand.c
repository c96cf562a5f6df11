#include "assemble/emit.h"

/* The register before the last operand, which in a two-operand form is the destination. */
static uint32_t source_register(const struct expander *out)
{
    return operand(out, out->args->count - 2);
}

uint32_t emit_next_register(struct expander *out, uint32_t reg)
{
    if (reg == 31 && !out->dialect->pairs_wrap)
        out->problem = PROBLEM_NO_NEXT_REGISTER;
    return reg + 1;
}

/* The field of a branch or jump that is about to be appended, for the label in the last operand. */
static uint32_t label_field(struct expander *out, enum operand kind)
{
    uint32_t here = out->address + 4 * out->count;
    uint32_t target = last_arg(out)->value;
    if (kind == OPERAND_TARGET) {
        if ((here ^ target) >> 28)
            out->problem = PROBLEM_JUMP_TOO_FAR;
        return target >> 2;
    }
    uint32_t distance = target - (here + 4);
    if (distance + 0x20000 >= 0x40000)
        out->problem = PROBLEM_BRANCH_TOO_FAR;
    return distance >> 2;
}

void expand_machine(struct expander *out)
{
    const uint8_t *operands = isa_insns[out->insn].operands;
    size_t total = (size_t) !!operands[0] + !!operands[1] + !!operands[2];
    uint32_t fields[MOST_ARGS] = {0};
    const struct arg *arg = out->args->items;
    for (size_t i = 0; i < total; i++) {
        const struct operand_info *info = &isa_operands[operands[i]];
        if (info->use & BRACKETED)
            fields[i] = last_arg(out)->base;
        else if (info->use & OPTIONAL && out->args->count < total)
            fields[i] = operands[i] == OPERAND_RD_LINK ? REG_RA : 0;
        else if (info->type == TYPE_LABEL)
            fields[i] = label_field(out, operands[i]);
        else
            fields[i] = arg++->value;
    }
    emit(out, out->insn, fields[0], fields[1], fields[2]);
}

/* Gives a rule the operands that it knows in place of the shorthands among `slots`. */
static void spell_out(struct expander *out, const uint8_t slots[], struct args *spelled)
{
    if (slots[0] == SLOT_IN_PLACE) {
        const struct arg *written = out->args->items;
        *spelled = (struct args){{written[0], written[0], written[1]}, out->args->count + 1};
        out->args = spelled;
    } else if (slots[0] == SLOT_FOR_RS || slots[1] == SLOT_FOR_RS) {
        *spelled = *out->args;
        struct arg *constant = &spelled->items[slots[1] == SLOT_FOR_RS];
        *constant = (struct arg){emit_in_register(out, constant), ARG_GENERAL};
        out->args = spelled;
    }
}

void expand(struct expander *expander, const struct form *form)
{
    expander->form = form;
    expander->insn = form->insn;
    expander->count = 0;
    expander->problem = PROBLEM_NONE;
    const struct args *written = expander->args;
    struct args spelled;
    spell_out(expander, form->slots, &spelled);
    (form->rule ? form->rule : expand_machine)(expander);
    expander->args = written;
}

/* Constants */

/* Loads a constant in two words, even if one would do. */
static uint32_t load_long(struct expander *out, uint32_t reg, uint32_t value)
{
    emit(out, INSN_LUI, REG_AT, value >> 16, 0);
    emit(out, INSN_ORI, reg, REG_AT, value);
    return reg;
}

uint32_t emit_by_halves(struct expander *out, uint32_t reg, const struct arg *arg)
{
    bool number = !arg_has_label(arg);
    if (number && fits_unsigned_16(arg->value))
        emit(out, INSN_ORI, reg, REG_ZERO, arg->value);
    else if (number ? arg->value << 16 == 0 : arg->round)
        emit(out, INSN_LUI, reg, arg->value >> 16, 0);
    else
        load_long(out, reg, arg->value);
    return reg;
}

uint32_t emit_in_register(struct expander *out, const struct arg *arg)
{
    if (arg->kind == ARG_GENERAL)
        return arg->value;
    if (out->dialect->loads_by_halves)
        return arg->kind == ARG_NUMBER && arg->value == 0 ? REG_ZERO
                                                          : emit_by_halves(out, REG_AT, arg);
    if (!fits_signed_16(arg->value))
        return load_long(out, REG_AT, arg->value);
    emit(out, INSN_ADDI, REG_AT, REG_ZERO, arg->value);
    return REG_AT;
}

void expand_load_constant(struct expander *out)
{
    uint32_t value = operand(out, 1);
    if (out->dialect->loads_by_halves)
        emit_by_halves(out, operand(out, 0), last_arg(out));
    else if (fits_signed_16(value) || fits_unsigned_16(value))
        emit(out, fits_signed_16(value) ? INSN_ADDIU : INSN_ORI, operand(out, 0), REG_ZERO, value);
    else
        load_long(out, operand(out, 0), value);
}

/* Arithmetic and logic */

void expand_immediate(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), source_register(out), last_arg(out)->value);
}

void expand_long_constant(struct expander *out)
{
    uint32_t rt = load_long(out, REG_AT, last_arg(out)->value);
    emit(out, out->insn, operand(out, 0), source_register(out), rt);
}

void expand_with_value(struct expander *out)
{
    uint32_t rt = emit_in_register(out, last_arg(out));
    emit(out, out->insn, operand(out, 0), operand(out, 1), rt);
}

void expand_after_zero(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), REG_ZERO, operand(out, 1));
}

void expand_before_zero(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 1), REG_ZERO);
}

void expand_move_pair(struct expander *out)
{
    emit(out, out->insn, operand(out, 0), operand(out, 1), 0);
    emit(out, out->insn, emit_next_register(out, operand(out, 0)),
         emit_next_register(out, operand(out, 1)), 0);
}

void expand_magnitude(struct expander *out)
{
    uint32_t rd = operand(out, 0);
    emit(out, INSN_SRA, REG_AT, operand(out, 1), 31);
    emit(out, INSN_XOR, rd, REG_AT, operand(out, 1));
    emit(out, out->insn, rd, rd, REG_AT);
}

/* Shifts one way into $at and the other way into the destination, and merges the two. */
void expand_rotate(struct expander *out)
{
    uint32_t rd = operand(out, 0);
    uint32_t amount = operand(out, 2);
    if (last_arg(out)->kind == ARG_GENERAL) {
        emit(out, INSN_SUBU, REG_AT, REG_ZERO, amount);
        emit(out, out->insn == INSN_SLLV ? INSN_SRLV : INSN_SLLV, REG_AT, operand(out, 1), REG_AT);
    } else {
        emit(out, out->insn == INSN_SLL ? INSN_SRL : INSN_SLL, REG_AT, operand(out, 1),
             32 - amount);
    }
    emit(out, out->insn, rd, operand(out, 1), amount);
    emit(out, INSN_OR, rd, rd, REG_AT);
}

/* Multiplication and division */

/* A break, and before it a branch that skips it when all is well. */
static void break_unless(struct expander *out, enum insn branch, uint32_t rs, uint32_t rt)
{
    emit(out, branch, rs, rt, out->delay_slots ? 2 : 1);
    if (out->delay_slots)
        emit(out, INSN_NOP, 0, 0, 0);
    emit(out, INSN_BREAK, 0, 0, 0);
}

static void set_hi_and_lo(struct expander *out)
{
    uint32_t rt = emit_in_register(out, last_arg(out));
    emit(out, out->insn, operand(out, 1), rt, 0);
}

void expand_product(struct expander *out)
{
    set_hi_and_lo(out);
    emit(out, INSN_MFLO, operand(out, 0), 0, 0);
}

/* The product fits if its high word is zero, or for signed numbers a copy of the sign. */
void expand_checked_product(struct expander *out)
{
    uint32_t rd = operand(out, 0);
    set_hi_and_lo(out);
    emit(out, INSN_MFHI, REG_AT, 0, 0);
    if (out->insn == INSN_MULT) {
        emit(out, INSN_MFLO, rd, 0, 0);
        emit(out, INSN_SRA, rd, rd, 31);
    }
    break_unless(out, INSN_BEQ, REG_AT, out->insn == INSN_MULT ? rd : REG_ZERO);
    emit(out, INSN_MFLO, rd, 0, 0);
}

static void divide(struct expander *out, enum insn fetch)
{
    if (last_arg(out)->kind == ARG_GENERAL)
        break_unless(out, INSN_BNE, operand(out, 2), REG_ZERO);
    set_hi_and_lo(out);
    emit(out, fetch, operand(out, 0), 0, 0);
}

void expand_quotient(struct expander *out)
{
    divide(out, INSN_MFLO);
}

void expand_remainder(struct expander *out)
{
    divide(out, INSN_MFHI);
}

/* Comparisons */

void expand_set_equal(struct expander *out)
{
    expand_with_value(out);
    emit(out, INSN_ORI, REG_AT, REG_ZERO, 1);
    emit(out, INSN_SLTU, operand(out, 0), operand(out, 0), REG_AT);
}

void expand_set_unequal(struct expander *out)
{
    expand_with_value(out);
    emit(out, INSN_SLTU, operand(out, 0), REG_ZERO, operand(out, 0));
}

void expand_set_greater(struct expander *out)
{
    uint32_t rt = emit_in_register(out, last_arg(out));
    emit(out, out->insn, operand(out, 0), rt, operand(out, 1));
}

static void invert_truth(struct expander *out)
{
    emit(out, INSN_ORI, REG_AT, REG_ZERO, 1);
    emit(out, INSN_SUBU, operand(out, 0), REG_AT, operand(out, 0));
}

void expand_set_at_least(struct expander *out)
{
    expand_with_value(out);
    invert_truth(out);
}

void expand_set_at_most(struct expander *out)
{
    expand_set_greater(out);
    invert_truth(out);
}

/* Branches */

void emit_branch(struct expander *out, enum insn insn, uint32_t rs, uint32_t rt)
{
    emit(out, insn, rs, rt, label_field(out, OPERAND_BRANCH));
}

void expand_branch_always(struct expander *out)
{
    emit(out, out->insn, REG_ZERO, label_field(out, OPERAND_BRANCH), 0);
}

void expand_branch_on_zero(struct expander *out)
{
    emit_branch(out, out->insn, operand(out, 0), REG_ZERO);
}

void expand_branch_on_value(struct expander *out)
{
    emit_branch(out, out->insn, emit_in_register(out, &out->args->items[1]), operand(out, 0));
}

/* Branches if whether rs is below the second operand equals `wanted`. */
static void branch_if_less(struct expander *out, bool wanted)
{
    const struct arg *bound = &out->args->items[1];
    if (bound->kind == ARG_NUMBER && fits_signed_16(bound->value))
        emit(out, out->insn == INSN_SLT ? INSN_SLTI : INSN_SLTIU, REG_AT, operand(out, 0),
             bound->value);
    else
        emit(out, out->insn, REG_AT, operand(out, 0), emit_in_register(out, bound));
    emit_branch(out, wanted ? INSN_BNE : INSN_BEQ, REG_AT, REG_ZERO);
}

/* Likewise for above. MARS compares a signed rs with a long constant plus one, which is wrong for
 * the largest; that one is compared as it is. */
static void branch_if_greater(struct expander *out, bool wanted)
{
    const struct arg *bound = &out->args->items[1];
    if (out->insn == INSN_SLT && bound->kind == ARG_NUMBER && !fits_signed_16(bound->value) &&
        bound->value != INT32_MAX) {
        emit(out, INSN_SLT, REG_AT, operand(out, 0), load_long(out, REG_AT, bound->value + 1));
        wanted = !wanted;
    } else {
        emit(out, out->insn, REG_AT, emit_in_register(out, bound), operand(out, 0));
    }
    emit_branch(out, wanted ? INSN_BNE : INSN_BEQ, REG_AT, REG_ZERO);
}

void expand_branch_less(struct expander *out)
{
    branch_if_less(out, true);
}

void expand_branch_at_least(struct expander *out)
{
    branch_if_less(out, false);
}

void expand_branch_greater(struct expander *out)
{
    branch_if_greater(out, true);
}

void expand_branch_at_most(struct expander *out)
{
    const struct arg *bound = &out->args->items[1];
    if (out->insn != INSN_SLT || bound->kind != ARG_NUMBER || !fits_signed_16(bound->value)) {
        branch_if_greater(out, false);
        return;
    }
    /* This overflows for the least integer, but the words must be MARS's. */
    emit(out, INSN_ADDI, REG_AT, operand(out, 0), UINT32_MAX);
    emit(out, INSN_SLTI, REG_AT, REG_AT, bound->value);
    emit_branch(out, INSN_BNE, REG_AT, REG_ZERO);
}

/* Addresses. The base of one that has none is $zero. */

/* Whether the address is a label that a compact map lets stand as an offset. */
static bool is_near_label(struct expander *out, const struct arg *address)
{
    if (!out->compact || address->kind != ARG_LABEL)
        return false;
    if (!fits_signed_16(address->value))
        out->problem = PROBLEM_NOT_COMPACT;
    return true;
}

void expand_load_address(struct expander *out)
{
    uint32_t rd = operand(out, 0);
    const struct arg *address = last_arg(out);
    bool number = address->kind == ARG_NUMBER;
    bool offset = number && address->based && fits_signed_16(address->value) &&
                  out->dialect->offsets_stay_short;
    if (address->kind == ARG_BASE || offset || is_near_label(out, address)) {
        emit(out, INSN_ADDI, rd, address->base, address->value);
    } else if (out->dialect->loads_by_halves) {
        emit_by_halves(out, address->based ? REG_AT : rd, address);
        if (address->based)
            emit(out, INSN_ADD, rd, address->base, REG_AT);
    } else if (address->based) {
        if (number && fits_unsigned_16(address->value))
            emit(out, INSN_ORI, REG_AT, REG_ZERO, address->value);
        else
            load_long(out, REG_AT, address->value);
        emit(out, INSN_ADD, rd, address->base, REG_AT);
    } else if (number) {
        expand_load_constant(out);
    } else {
        load_long(out, rd, address->value);
    }
}

/* Loads or stores `beyond` bytes past the address, through $at. The offset is sign-extended when it
 * runs, so the upper half makes up for that. */
static void access_far(struct expander *out, enum insn insn, uint32_t reg, uint32_t beyond)
{
    const struct arg *address = last_arg(out);
    emit(out, INSN_LUI, REG_AT, (address->value + beyond + 0x8000) >> 16, 0);
    if (address->based)
        emit(out, INSN_ADDU, REG_AT, REG_AT, address->base);
    emit(out, insn, reg, address->value + beyond, REG_AT);
}

void expand_access_by_alias(struct expander *out)
{
    const struct arg *address = last_arg(out);
    bool low = address->kind == ARG_NUMBER && fits_signed_16(address->value) &&
               (!address->based || out->dialect->offsets_stay_short);
    if (address->kind == ARG_BASE || low || is_near_label(out, address))
        emit(out, out->insn, operand(out, 0), address->value, address->base);
    else
        access_far(out, out->insn, operand(out, 0), 0);
}

void expand_access(struct expander *out)
{
    const struct arg *address = last_arg(out);
    if (out->args->items[0].kind == ARG_FLOAT || address->kind != ARG_NUMBER ||
        fits_signed_16(address->value) || !fits_unsigned_16(address->value) ||
        out->dialect->offsets_stay_short) {
        expand_access_by_alias(out);
        return;
    }
    emit(out, INSN_ORI, REG_AT, REG_ZERO, address->value);
    if (address->based)
        emit(out, INSN_ADDU, REG_AT, REG_AT, address->base);
    emit(out, out->insn, operand(out, 0), 0, REG_AT);
}

/* One of the parts of an access that has two. */
static void access_part(struct expander *out, enum insn insn, uint32_t reg, uint32_t beyond)
{
    const struct arg *address = last_arg(out);
    bool fits = address->kind == ARG_NUMBER && fits_signed_16(address->value + beyond);
    bool stays = out->dialect->offsets_stay_short || (address->based && beyond == 0);
    if (address->kind == ARG_BASE || (fits && stays))
        emit(out, insn, reg, address->value + beyond, address->base);
    else
        access_far(out, insn, reg, beyond);
}

void expand_access_pair(struct expander *out)
{
    access_part(out, out->insn, operand(out, 0), 0);
    access_part(out, out->insn, emit_next_register(out, operand(out, 0)), 4);
}

void expand_access_unaligned(struct expander *out)
{
    access_part(out, out->insn, operand(out, 0), 3);
    access_part(out, out->insn == INSN_LWL ? INSN_LWR : INSN_SWR, operand(out, 0), 0);
}

void expand_load_half(struct expander *out)
{
    uint32_t rt = operand(out, 0);
    access_part(out, out->insn, rt, 1);
    access_part(out, INSN_LBU, REG_AT, 0);
    emit(out, INSN_SLL, rt, rt, 8);
    emit(out, INSN_OR, rt, rt, REG_AT);
}

static void rotate_byte(struct expander *out, uint32_t reg, enum insn shift, enum insn opposite)
{
    emit(out, opposite, REG_AT, reg, 24);
    emit(out, shift, reg, reg, 8);
    emit(out, INSN_OR, reg, reg, REG_AT);
}

/* $at is needed for the address, so the register itself is rotated and then rotated back. */
void expand_store_half(struct expander *out)
{
    uint32_t rt = operand(out, 0);
    access_part(out, out->insn, rt, 0);
    rotate_byte(out, rt, INSN_SRL, INSN_SLL);
    access_part(out, out->insn, rt, 1);
    rotate_byte(out, rt, INSN_SLL, INSN_SRL);
}
