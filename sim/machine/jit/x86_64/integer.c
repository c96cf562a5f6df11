/* Operations on integers. */
#include "machine/jit/x86_64/encoding.h"

static const uint8_t digits[] = {
    [INTEGER_ADD] = ALU_ADD,
    [INTEGER_SUBTRACT] = ALU_SUB,
    [INTEGER_AND] = ALU_AND,
    [INTEGER_OR] = ALU_OR,
    [INTEGER_XOR] = ALU_XOR,
    [INTEGER_SHIFT_LEFT] = SHIFT_SHL,
    [INTEGER_SHIFT_RIGHT] = SHIFT_SHR,
    [INTEGER_SHIFT_SIGNED] = SHIFT_SAR,
    [INTEGER_ROTATE_RIGHT] = SHIFT_ROR,
};

/* One of the ALU group. If `d` is in memory, `b` may go through RDX. */
static void alu(struct emitter *e, unsigned digit, struct x86_operand d, struct spot b)
{
    if (b.kind == SPOT_CONSTANT)
        x86_alu_constant(e, digit, d, b.number);
    else if (d.in_memory)
        x86_op(e, X86_ALU_TO(digit), x86_in_register(e, b, RDX), d);
    else
        x86_op(e, X86_ALU_FROM(digit), d.base, x86_spot(b));
}

/* x86 overwrites the first operand, and takes a constant only as the second. */
static void order(enum arithmetic op, struct spot d, struct spot *a, struct spot *b)
{
    if (op != INTEGER_SUBTRACT && (a->kind == SPOT_CONSTANT || spot_equals(d, *b))) {
        struct spot first = *b;
        *b = *a;
        *a = first;
    }
}

static void shift(struct emitter *e, unsigned digit, struct spot d, struct spot a,
                  struct spot count)
{
    unsigned reg = count.kind == SPOT_CONSTANT ? x86_result_register(d) : RAX;
    x86_get(e, reg, a);
    if (count.kind == SPOT_CONSTANT) {
        x86_shift(e, digit, reg, count.number % 32);
    } else { /* the count must be in RCX, which holds a value */
        x86_op(e, X86_LOAD, RDX, x86_direct(RCX));
        x86_get(e, RCX, count);
        x86_op(e, X86_SHIFT_BY_CL, digit, x86_direct(reg));
        x86_op(e, X86_LOAD, RCX, x86_direct(RDX));
    }
    x86_put(e, d, reg);
}

static void add_by_lea(struct emitter *e, struct spot d, struct spot a, struct spot b)
{
    struct x86_operand sum = x86_memory(x86_spot(a).base, 0);
    if (b.kind == SPOT_CONSTANT)
        sum.offset = (int32_t)b.number;
    else
        sum.index = x86_spot(b).base;
    x86_op(e, X86_LEA, x86_result_register(d), sum);
    x86_put(e, d, x86_result_register(d));
}

void emit_arithmetic(struct emitter *e, enum arithmetic op, struct spot d, struct spot a,
                     struct spot b)
{
    if (op >= INTEGER_SHIFT_LEFT) {
        shift(e, digits[op], d, a, b);
        return;
    }
    order(op, d, &a, &b);
    if (spot_equals(d, a)) {
        alu(e, digits[op], x86_spot(d), b);
    } else if (op == INTEGER_ADD && a.kind == SPOT_REGISTER && b.kind != SPOT_MACHINE) {
        add_by_lea(e, d, a, b);
    } else {
        unsigned reg = spot_equals(d, b) ? RAX : x86_result_register(d);
        x86_get(e, reg, a);
        alu(e, digits[op], x86_direct(reg), b);
        x86_put(e, d, reg);
    }
}

void emit_signed_arithmetic(struct emitter *e, enum arithmetic op, struct spot d, struct spot a,
                            struct spot b, struct label overflow)
{
    order(op, d, &a, &b);
    if (spot_equals(d, a) && !spot_equals(d, b)) {
        struct label undo = emit_aside(e);
        alu(e, op == INTEGER_ADD ? ALU_SUB : ALU_ADD, x86_spot(d), b);
        emit_jump(e, overflow);
        emit_back(e);
        alu(e, digits[op], x86_spot(d), b);
        x86_jump_if(e, CC_O, undo);
    } else {
        x86_get(e, RAX, a);
        alu(e, digits[op], x86_direct(RAX), b);
        x86_jump_if(e, CC_O, overflow);
        x86_put(e, d, RAX);
    }
}

void emit_low_product(struct emitter *e, struct spot d, struct spot a, struct spot b)
{
    order(INTEGER_ADD, d, &a, &b);
    unsigned reg = x86_result_register(d);
    x86_get(e, reg, a);
    x86_op(e, X86_IMUL, reg, x86_readable(e, b, RDX));
    x86_put(e, d, reg);
}

void emit_leading_zeros(struct emitter *e, struct spot d, struct spot a)
{
    x86_get(e, RDX, spot_constant(32 ^ 31));
    x86_op(e, X86_BSR, RAX, x86_readable(e, a, RAX));
    x86_op(e, x86_on(X86_CMOV, CC_E), RAX, x86_direct(RDX));
    x86_alu_constant(e, ALU_XOR, x86_direct(RAX), 31);
    x86_put(e, d, RAX);
}

enum x86_condition x86_compare(struct emitter *e, struct comparison comparison)
{
    static const struct {
        uint8_t plain, swapped;
    } conditions[] = {
        [IS_EQUAL] = {CC_E, CC_E},       [IS_UNEQUAL] = {CC_NE, CC_NE},
        [IS_LESS] = {CC_L, CC_G},        [IS_AT_LEAST] = {CC_GE, CC_LE},
        [IS_GREATER] = {CC_G, CC_L},     [IS_AT_MOST] = {CC_LE, CC_GE},
        [IS_BELOW] = {CC_B, CC_A},       [IS_NOT_BELOW] = {CC_AE, CC_BE},
        [SHARES_A_BIT] = {CC_NE, CC_NE}, [SHARES_NO_BIT] = {CC_E, CC_E},
    };
    bool swapped = comparison.a.kind == SPOT_CONSTANT;
    struct spot a = swapped ? comparison.b : comparison.a;
    struct spot b = swapped ? comparison.a : comparison.b;
    struct x86_operand first = x86_readable(e, a, RDX);
    if (comparison.relation >= SHARES_A_BIT)
        x86_op(e, X86_TEST, x86_in_register(e, b, RAX), first);
    else
        alu(e, ALU_CMP, first, b);
    return swapped ? conditions[comparison.relation].swapped
                   : conditions[comparison.relation].plain;
}

void emit_set_if(struct emitter *e, struct spot d, struct comparison comparison)
{
    x86_op(e, x86_on(X86_SET, x86_compare(e, comparison)), 0, x86_direct(RDX));
    x86_op(e, X86_MOVZX_BYTE, x86_result_register(d), x86_direct(RDX));
    x86_put(e, d, x86_result_register(d));
}

void emit_move_if(struct emitter *e, struct spot d, struct spot a, struct comparison comparison)
{
    enum x86_condition condition = x86_compare(e, comparison);
    unsigned reg = x86_in_register(e, d, RAX);
    x86_op(e, x86_on(X86_CMOV, condition), reg, x86_readable(e, a, RDX));
    x86_put(e, d, reg);
}

/* Leaves the product in RDX and RAX. */
static void multiply(struct emitter *e, struct wide_operation operation)
{
    x86_get(e, RAX, operation.b);
    x86_op(e, X86_UNARY, operation.is_signed ? UNARY_IMUL : UNARY_MUL,
           x86_readable(e, operation.a, RDX));
}

void emit_multiply(struct emitter *e, struct wide_operation operation)
{
    multiply(e, operation);
    x86_put(e, operation.low, RAX);
    x86_put(e, operation.high, RDX);
}

void emit_accumulate(struct emitter *e, enum arithmetic op, struct wide_operation operation)
{
    multiply(e, operation);
    x86_op(e, X86_ALU_TO(digits[op]), RAX, x86_spot(operation.low));
    x86_op(e, X86_ALU_TO(op == INTEGER_ADD ? ALU_ADC : ALU_SBB), RDX, x86_spot(operation.high));
}

void emit_divide(struct emitter *e, struct wide_operation operation)
{
    struct spot divisor = operation.b;
    x86_get(e, RAX, operation.a);
    if (divisor.kind == SPOT_CONSTANT) { /* no scratch register is left for it */
        divisor = operation.low;
        emit_move(e, divisor, operation.b);
    }
    if (operation.is_signed)
        x86_short_op(e, X86_CDQ, 0);
    else
        x86_get(e, RDX, spot_constant(0));
    x86_op(e, X86_UNARY, operation.is_signed ? UNARY_IDIV : UNARY_DIV, x86_spot(divisor));
    x86_put(e, operation.low, RAX);
    x86_put(e, operation.high, RDX);
}
