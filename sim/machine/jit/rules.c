/* How each instruction is translated, jumps and accesses aside. One that has no rule here runs its
 * behaviour in C, so a rule is only for speed, and must do what that behaviour does. */
#include "machine/float_semantics.h"
#include "machine/jit/route.h"

struct rule {
    void (*translate)(struct route *route, struct operands o, const struct rule *rule);
    unsigned op; /* an enum of the emitter's, whichever the function takes */
    unsigned traits;
};

enum trait {
    BY_CONSTANT = 1 << 0, /* the second operand is `imm`, not t */
    AGAINST_ZERO = 1 << 1,
    ON_FLAG = 1 << 2,
    IS_SIGNED = 1 << 3,
    IS_DOUBLE = 1 << 4,
    GIVES_UP = 1 << 5, /* at times, although it cannot trap */
};

static struct spot second_operand(const struct route *route, struct operands o,
                                  const struct rule *rule)
{
    if (rule->traits & AGAINST_ZERO)
        return spot_constant(0);
    return rule->traits & BY_CONSTANT ? spot_constant(o.imm) : route_source(route, o.t);
}

static struct comparison compare_by(const struct route *route, struct operands o,
                                    const struct rule *rule)
{
    if (rule->traits & ON_FLAG)
        return (struct comparison){rule->op, route_source(route, REG_FLAGS), spot_constant(o.u)};
    return (struct comparison){rule->op, route_source(route, o.s), second_operand(route, o, rule)};
}

static void copy(struct route *route, unsigned d, struct spot from)
{
    if (from.kind == SPOT_CONSTANT)
        route_set_constant(route, d, from.number, route->insn->address + 4);
    else
        emit_move(route->e, route_result(route, d), from);
}

/* The rules for integers */

#define RULE(name)                                                                     \
    static void name(MAYBE_UNUSED struct route *route, MAYBE_UNUSED struct operands o, \
                     MAYBE_UNUSED const struct rule *rule)

RULE(nothing)
{
}

RULE(move)
{
    copy(route, o.d, route_source(route, o.s));
}

RULE(move_from)
{
    copy(route, o.d, route_source(route, rule->op));
}

RULE(move_to)
{
    copy(route, rule->op, route_source(route, o.s));
}

RULE(upper_half)
{
    copy(route, o.d, spot_constant(o.imm << 16));
}

RULE(arithmetic)
{
    struct spot a = route_source(route, o.s), b = second_operand(route, o, rule);
    struct spot zero = spot_constant(0);
    if ((rule->op == INTEGER_ADD || rule->op == INTEGER_OR) &&
        (spot_equals(a, zero) || spot_equals(b, zero)))
        copy(route, o.d, spot_equals(a, zero) ? b : a);
    else if (route->insn->flags & MAY_TRAP)
        emit_signed_arithmetic(route->e, rule->op, route_result(route, o.d), a, b,
                               route_give_up(route));
    else if (a.kind == SPOT_CONSTANT && b.kind == SPOT_CONSTANT && rule->op == INTEGER_ADD)
        copy(route, o.d, spot_constant(a.number + b.number));
    else if (a.kind == SPOT_CONSTANT && b.kind == SPOT_CONSTANT && rule->op == INTEGER_OR)
        copy(route, o.d, spot_constant(a.number | b.number));
    else
        emit_arithmetic(route->e, rule->op, route_result(route, o.d), a, b);
}

/* The register that the instruction has just written, whatever it was known to be. */
static void adjust(struct route *route, unsigned reg, enum arithmetic op, uint32_t constant)
{
    struct spot value = route_source(route, reg);
    emit_arithmetic(route->e, op, route_result(route, reg), value, spot_constant(constant));
}

RULE(nor)
{
    struct spot a = route_source(route, o.s), b = route_source(route, o.t);
    emit_arithmetic(route->e, INTEGER_OR, route_result(route, o.d), a, b);
    adjust(route, o.d, INTEGER_XOR, UINT32_MAX);
}

RULE(extend)
{
    struct spot a = route_source(route, o.s);
    emit_arithmetic(route->e, INTEGER_SHIFT_LEFT, route_result(route, o.d), a,
                    spot_constant(rule->op));
    adjust(route, o.d, INTEGER_SHIFT_SIGNED, rule->op);
}

RULE(extract)
{
    arithmetic(route, o, rule);
    adjust(route, o.d, INTEGER_AND, ones_through(o.u));
}

RULE(count_zeros)
{
    struct spot a = route_source(route, o.s);
    emit_leading_zeros(route->e, route_result(route, o.d), a);
}

RULE(count_ones)
{
    struct spot a = route_source(route, o.s), d = route_result(route, o.d);
    emit_arithmetic(route->e, INTEGER_XOR, d, a, spot_constant(UINT32_MAX));
    emit_leading_zeros(route->e, d, d);
}

RULE(set_if)
{
    struct comparison comparison = compare_by(route, o, rule);
    emit_set_if(route->e, route_result(route, o.d), comparison);
}

RULE(move_if)
{
    struct spot a = route_source(route, o.s);
    struct comparison comparison = compare_by(route, (struct operands){.s = o.t, .u = o.u}, rule);
    emit_move_if(route->e, route_result(route, o.d), a, comparison);
}

RULE(trap_if)
{
    emit_jump_if(route->e, compare_by(route, o, rule), route_give_up(route));
}

static struct wide_operation wide(struct route *route, struct operands o, const struct rule *rule)
{
    return (struct wide_operation){rule->traits & IS_SIGNED, route_source(route, o.s),
                                   route_source(route, o.t), route_result(route, REG_HI),
                                   route_result(route, REG_LO)};
}

RULE(multiply)
{
    emit_multiply(route->e, wide(route, o, rule));
}

RULE(multiply_into)
{
    struct wide_operation operation = wide(route, o, rule);
    struct spot low = operation.low;
    operation.low = route_result(route, o.d);
    uint32_t next = route->insn->address + 4;
    if (route_is_dead(route, REG_HI, next, false) && route_is_dead(route, REG_LO, next, false)) {
        emit_low_product(route->e, operation.low, operation.a, operation.b);
    } else {
        emit_multiply(route->e, operation);
        emit_move(route->e, low, operation.low);
    }
}

RULE(accumulate)
{
    emit_accumulate(route->e, rule->op, wide(route, o, rule));
}

RULE(divide)
{
    struct wide_operation operation = wide(route, o, rule);
    struct label done = emit_new_label(route->e);
    struct comparison by_zero = {IS_EQUAL, operation.b, spot_constant(0)};
    struct comparison by_minus_one = {IS_EQUAL, operation.b, spot_constant(UINT32_MAX)};
    if (operation.b.kind != SPOT_CONSTANT || (int32_t)operation.b.number <= 0) {
        emit_jump_if(route->e, by_zero, done);
        if (operation.is_signed)
            emit_jump_if(route->e, by_minus_one, route_give_up(route));
    }
    emit_divide(route->e, operation);
    emit_label(route->e, done);
}

/* The rules for floating point */

RULE(float_arithmetic)
{
    emit_float(route->e, rule->op, rule->traits & IS_DOUBLE, route_result(route, o.d),
               route_source(route, o.s), route_source(route, o.t));
}

RULE(float_comparison)
{
    emit_float_comparison(route->e, rule->traits & IS_DOUBLE, route_result(route, REG_FLAGS), o.u,
                          compare_by(route, o, rule));
}

RULE(to_integer)
{
    emit_float_to_integer(route->e, rule->op, rule->traits & IS_DOUBLE, route_result(route, o.d),
                          route_source(route, o.s), route_give_up(route));
}

// clang-format off
#define BRANCH(id, ...) [INSN_##id] = {NULL, __VA_ARGS__}, [INSN_##id##L] = {NULL, __VA_ARGS__}
#define IN_BOTH_PRECISIONS(id, translate, op, traits) \
    [INSN_##id##_S] = {translate, op, traits}, [INSN_##id##_D] = {translate, op, (traits) | IS_DOUBLE}

static const struct rule rules[INSN_COUNT] = {
    [INSN_NOP]   = {nothing},
    [INSN_ADD]   = {arithmetic, INTEGER_ADD},
    [INSN_ADDU]  = {arithmetic, INTEGER_ADD},
    [INSN_ADDI]  = {arithmetic, INTEGER_ADD, BY_CONSTANT},
    [INSN_ADDIU] = {arithmetic, INTEGER_ADD, BY_CONSTANT},
    [INSN_SUB]   = {arithmetic, INTEGER_SUBTRACT},
    [INSN_SUBU]  = {arithmetic, INTEGER_SUBTRACT},
    [INSN_AND]   = {arithmetic, INTEGER_AND},
    [INSN_ANDI]  = {arithmetic, INTEGER_AND, BY_CONSTANT},
    [INSN_OR]    = {arithmetic, INTEGER_OR},
    [INSN_ORI]   = {arithmetic, INTEGER_OR, BY_CONSTANT},
    [INSN_XOR]   = {arithmetic, INTEGER_XOR},
    [INSN_XORI]  = {arithmetic, INTEGER_XOR, BY_CONSTANT},
    [INSN_SLLV]  = {arithmetic, INTEGER_SHIFT_LEFT},
    [INSN_SLL]   = {arithmetic, INTEGER_SHIFT_LEFT, BY_CONSTANT},
    [INSN_SRLV]  = {arithmetic, INTEGER_SHIFT_RIGHT},
    [INSN_SRL]   = {arithmetic, INTEGER_SHIFT_RIGHT, BY_CONSTANT},
    [INSN_SRAV]  = {arithmetic, INTEGER_SHIFT_SIGNED},
    [INSN_SRA]   = {arithmetic, INTEGER_SHIFT_SIGNED, BY_CONSTANT},
    [INSN_ROTRV] = {arithmetic, INTEGER_ROTATE_RIGHT},
    [INSN_ROTR]  = {arithmetic, INTEGER_ROTATE_RIGHT, BY_CONSTANT},
    [INSN_NOR]   = {nor},
    [INSN_LUI]   = {upper_half},
    [INSN_SEB]   = {extend, 24},
    [INSN_SEH]   = {extend, 16},
    [INSN_EXT]   = {extract, INTEGER_SHIFT_RIGHT, BY_CONSTANT},
    [INSN_CLZ]   = {count_zeros},
    [INSN_CLO]   = {count_ones},
    [INSN_SLT]   = {set_if, IS_LESS},
    [INSN_SLTI]  = {set_if, IS_LESS, BY_CONSTANT},
    [INSN_SLTU]  = {set_if, IS_BELOW},
    [INSN_SLTIU] = {set_if, IS_BELOW, BY_CONSTANT},
    [INSN_MOVN]  = {move_if, IS_UNEQUAL, AGAINST_ZERO},
    [INSN_MOVZ]  = {move_if, IS_EQUAL, AGAINST_ZERO},
    [INSN_MOVT]  = {move_if, SHARES_A_BIT, ON_FLAG},
    [INSN_MOVF]  = {move_if, SHARES_NO_BIT, ON_FLAG},
    [INSN_TEQ]   = {trap_if, IS_EQUAL},
    [INSN_TEQI]  = {trap_if, IS_EQUAL, BY_CONSTANT},
    [INSN_TNE]   = {trap_if, IS_UNEQUAL},
    [INSN_TNEI]  = {trap_if, IS_UNEQUAL, BY_CONSTANT},
    [INSN_TLT]   = {trap_if, IS_LESS},
    [INSN_TLTI]  = {trap_if, IS_LESS, BY_CONSTANT},
    [INSN_TLTU]  = {trap_if, IS_BELOW},
    [INSN_TLTIU] = {trap_if, IS_BELOW, BY_CONSTANT},
    [INSN_TGE]   = {trap_if, IS_AT_LEAST},
    [INSN_TGEI]  = {trap_if, IS_AT_LEAST, BY_CONSTANT},
    [INSN_TGEU]  = {trap_if, IS_NOT_BELOW},
    [INSN_TGEIU] = {trap_if, IS_NOT_BELOW, BY_CONSTANT},

    [INSN_MUL]   = {multiply_into, 0, IS_SIGNED},
    [INSN_MULT]  = {multiply, 0, IS_SIGNED},
    [INSN_MULTU] = {multiply},
    [INSN_MADD]  = {accumulate, INTEGER_ADD, IS_SIGNED},
    [INSN_MADDU] = {accumulate, INTEGER_ADD},
    [INSN_MSUB]  = {accumulate, INTEGER_SUBTRACT, IS_SIGNED},
    [INSN_MSUBU] = {accumulate, INTEGER_SUBTRACT},
    [INSN_DIV]   = {divide, 0, IS_SIGNED | GIVES_UP},
    [INSN_DIVU]  = {divide, 0, GIVES_UP},
    [INSN_MFHI]  = {move_from, REG_HI},
    [INSN_MFLO]  = {move_from, REG_LO},
    [INSN_MTHI]  = {move_to, REG_HI},
    [INSN_MTLO]  = {move_to, REG_LO},

    BRANCH(BEQ,  IS_EQUAL),
    BRANCH(BNE,  IS_UNEQUAL),
    BRANCH(BLTZ, IS_LESS, AGAINST_ZERO),
    BRANCH(BGEZ, IS_AT_LEAST, AGAINST_ZERO),
    BRANCH(BGTZ, IS_GREATER, AGAINST_ZERO),
    BRANCH(BLEZ, IS_AT_MOST, AGAINST_ZERO),
    BRANCH(BC1T, SHARES_A_BIT, ON_FLAG),
    BRANCH(BC1F, SHARES_NO_BIT, ON_FLAG),

    [INSN_MFC1]    = {move},
    [INSN_MTC1]    = {move},
    [INSN_CVT_S_D] = {float_arithmetic, FLOAT_FROM_OTHER_PRECISION},
    [INSN_CVT_D_S] = {float_arithmetic, FLOAT_FROM_OTHER_PRECISION, IS_DOUBLE},
    [INSN_CVT_S_W] = {float_arithmetic, FLOAT_FROM_INTEGER},
    [INSN_CVT_D_W] = {float_arithmetic, FLOAT_FROM_INTEGER, IS_DOUBLE},
    IN_BOTH_PRECISIONS(ADD,     float_arithmetic, FLOAT_ADD, 0),
    IN_BOTH_PRECISIONS(SUB,     float_arithmetic, FLOAT_SUBTRACT, 0),
    IN_BOTH_PRECISIONS(MUL,     float_arithmetic, FLOAT_MULTIPLY, 0),
    IN_BOTH_PRECISIONS(DIV,     float_arithmetic, FLOAT_DIVIDE, 0),
    IN_BOTH_PRECISIONS(SQRT,    float_arithmetic, FLOAT_ROOT, 0),
    IN_BOTH_PRECISIONS(MOV,     float_arithmetic, FLOAT_MOVE, 0),
    IN_BOTH_PRECISIONS(ABS,     float_arithmetic, FLOAT_MAGNITUDE, 0),
    IN_BOTH_PRECISIONS(NEG,     float_arithmetic, FLOAT_NEGATE, 0),
    IN_BOTH_PRECISIONS(C_EQ,    float_comparison, IS_EQUAL, 0),
    IN_BOTH_PRECISIONS(C_LT,    float_comparison, IS_LESS, 0),
    IN_BOTH_PRECISIONS(C_LE,    float_comparison, IS_AT_MOST, 0),
    IN_BOTH_PRECISIONS(CVT_W,   to_integer, ROUND_TOWARD_ZERO, GIVES_UP),
    IN_BOTH_PRECISIONS(TRUNC_W, to_integer, ROUND_TOWARD_ZERO, GIVES_UP),
    IN_BOTH_PRECISIONS(ROUND_W, to_integer, ROUND_TO_NEAREST, GIVES_UP),
    IN_BOTH_PRECISIONS(FLOOR_W, to_integer, ROUND_DOWN, GIVES_UP),
    IN_BOTH_PRECISIONS(CEIL_W,  to_integer, ROUND_UP, GIVES_UP),
};
// clang-format on

/* Runs an instruction as the fast loop would. */
static bool run_behaviour(struct machine *machine, enum insn insn, struct operands operands)
{
    struct cpu cpu = {machine};
    switch (insn) {
#define INSN(id, mnemonic, registers, mask, match, flags, ...) \
    case INSN_##id:                                            \
        return !((flags) & (BRANCHES | JUMPS)) && do_##id(&cpu, operands) == FLOW_NEXT;
#include "isa/instructions.def"
#undef INSN
    default:
        return false;
    }
}

static void call_behaviour(struct route *route)
{
    const struct decoded *insn = route->insn;
    struct holding held = route->holding, none = holding_none();
    route_hold(route, &none);
    emit_c_call(route->e, run_behaviour, insn->insn, insn->operands);
    route_hold(route, &held);
    emit_jump_if_failed(route->e, route_give_up(route));
    route_result(route, insn->operands.d);
}

/* Whether the program rounds otherwise than the instruction's rule does. */
static bool rounds_oddly(const struct program *program, enum insn insn)
{
    if (insn == INSN_CVT_W_S || insn == INSN_CVT_W_D)
        return program->compiled;
    return (insn == INSN_ROUND_W_S || insn == INSN_ROUND_W_D) && program->dialect->x86_floats;
}

void translate_instruction(struct route *route)
{
    enum insn insn = route->insn->insn;
    const struct rule *rule = &rules[insn];
    if (access_size(route->insn) > 0)
        translate_access(route);
    else if (rule->translate && !rounds_oddly(route->unit->machine->program, insn))
        rule->translate(route, route->insn->operands, rule);
    else
        call_behaviour(route);
}

bool may_give_up(const struct decoded *insn)
{
    const struct rule *rule = &rules[insn->insn];
    return !rule->translate || rule->traits & GIVES_UP || insn->flags & MAY_TRAP;
}

bool is_comparison(const struct decoded *insn)
{
    return rules[insn->insn].translate == set_if;
}

struct comparison comparison_of(const struct route *route, const struct decoded *insn)
{
    return compare_by(route, insn->operands, &rules[insn->insn]);
}
