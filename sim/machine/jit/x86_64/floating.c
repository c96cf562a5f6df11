/* Operations on singles and doubles. */
#include "machine/jit/x86_64/encoding.h"

static void get(struct emitter *e, bool is_double, unsigned xmm, struct spot spot)
{
    x86_get_float(e, is_double, xmm, x86_readable_float(e, spot, xmm));
}

static void get_bits(struct emitter *e, unsigned xmm, uint64_t bits)
{
    x86_short_op(e, WIDE | X86_LOAD_CONSTANT, RAX);
    x86_constant(e, bits, 8);
    x86_op(e, WIDE | SSE_FROM_REGISTER, xmm, x86_direct(RAX));
}

static void compare(struct emitter *e, bool is_double, unsigned xmm, struct x86_operand other)
{
    x86_op(e, (is_double ? PREFIX_66 : 0) | SSE_UCOMIS, xmm, other);
}

static uint64_t sign_bit(bool is_double)
{
    return UINT64_C(1) << (is_double ? 63 : 31);
}

/* The NaNs that x86 makes are negative, or have an operand's payload. */
static void replace_nan(struct emitter *e, bool is_double, unsigned xmm)
{
    struct label done = emit_new_label(e), replace = emit_aside(e);
    uint64_t nan = is_double ? UINT64_C(0x7ff8000000000000) : 0x7fc00000;
    get_bits(e, xmm, e->layout.nans_are_negative ? nan | sign_bit(is_double) : nan);
    emit_jump(e, done);
    emit_back(e);
    compare(e, is_double, xmm, x86_direct(xmm));
    x86_jump_if(e, CC_P, replace);
    emit_label(e, done);
}

void emit_float(struct emitter *e, enum float_operation op, bool is_double, struct spot d,
                struct spot a, struct spot b)
{
    static const unsigned opcodes[] = {
        [FLOAT_ADD] = SSE_ADD,    [FLOAT_SUBTRACT] = SSE_SUB, [FLOAT_MULTIPLY] = SSE_MUL,
        [FLOAT_DIVIDE] = SSE_DIV, [FLOAT_ROOT] = SSE_SQRT,
    };
    bool has_b = op < FLOAT_ROOT;
    unsigned xmm = XMM15;
    if (is_double && d.kind == SPOT_LOW_HALF && !(has_b && spot_equals(d, b)))
        xmm = d.number;
    else if (is_double && op == FLOAT_MOVE && a.kind == SPOT_LOW_HALF)
        xmm = a.number;

    bool from_double = is_double;
    if (op == FLOAT_FROM_OTHER_PRECISION || op == FLOAT_FROM_INTEGER)
        from_double = op == FLOAT_FROM_OTHER_PRECISION && !is_double;
    get(e, from_double, xmm, a);

    struct x86_operand other = has_b ? x86_readable_float(e, b, XMM14) : x86_direct(xmm);
    uint64_t sign = sign_bit(is_double);
    if (op <= FLOAT_FROM_OTHER_PRECISION) {
        unsigned opcode = op == FLOAT_FROM_OTHER_PRECISION ? SSE_CONVERT : opcodes[op];
        x86_op(e, x86_scalar(from_double) | opcode, xmm, other);
        replace_nan(e, is_double, xmm);
    } else if (op == FLOAT_FROM_INTEGER) {
        x86_op(e, is_double ? SSE_CVTDQ2PD : SSE_CVTDQ2PS, xmm, other);
    } else if (op != FLOAT_MOVE) {
        get_bits(e, XMM14, op == FLOAT_NEGATE ? sign : ~sign);
        x86_op(e, op == FLOAT_NEGATE ? SSE_XORPS : SSE_ANDPS, xmm, x86_direct(XMM14));
    }
    x86_put_float(e, is_double, d, xmm);
}

void emit_float_to_integer(struct emitter *e, enum rounding rounding, bool is_double, struct spot d,
                           struct spot a, struct label otherwise)
{
    unsigned opcode = rounding == ROUND_TO_NEAREST ? SSE_ROUND : SSE_TRUNCATE;
    get(e, is_double, XMM15, a);
    x86_op(e, x86_scalar(is_double) | opcode, RAX, x86_direct(XMM15));
    x86_op(e, X86_LEA, RDX, x86_memory(RAX, -INT32_MAX)); /* x86 gives INT32_MIN for none */
    x86_alu_constant(e, ALU_CMP, x86_direct(RDX), 1);
    x86_jump_if(e, CC_BE, otherwise);

    /* If dropping the fraction went the wrong way, the comparison carries. */
    if (rounding == ROUND_DOWN || rounding == ROUND_UP) {
        bool down = rounding == ROUND_DOWN;
        x86_op(e, SSE_FROM_REGISTER, XMM14, x86_direct(RAX));
        x86_op(e, is_double ? SSE_CVTDQ2PD : SSE_CVTDQ2PS, XMM14, x86_direct(XMM14));
        compare(e, is_double, down ? XMM15 : XMM14, x86_direct(down ? XMM14 : XMM15));
        x86_alu_constant(e, down ? ALU_SBB : ALU_ADC, x86_direct(RAX), 0);
    }
    x86_put(e, d, RAX);
}

void emit_float_comparison(struct emitter *e, bool is_double, struct spot d, uint32_t bit,
                           struct comparison comparison)
{
    /* With a NaN, "above" is false but "below" and "equal" are true. So b is compared with a. */
    enum x86_condition fails = CC_NE;
    if (comparison.relation != IS_EQUAL)
        fails = comparison.relation == IS_LESS ? CC_BE : CC_B;
    get(e, is_double, XMM15, comparison.b);
    x86_get(e, RAX, d);
    x86_get(e, RDX, d);
    x86_alu_constant(e, ALU_OR, x86_direct(RAX), bit);
    x86_alu_constant(e, ALU_AND, x86_direct(RDX), ~bit);
    compare(e, is_double, XMM15, x86_readable_float(e, comparison.a, XMM14));
    x86_op(e, x86_on(X86_CMOV, fails), RAX, x86_direct(RDX));
    if (comparison.relation == IS_EQUAL)
        x86_op(e, x86_on(X86_CMOV, CC_P), RAX, x86_direct(RDX));
    x86_put(e, d, RAX);
}
