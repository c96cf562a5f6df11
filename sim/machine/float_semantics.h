/* What every floating-point instruction does. As in MARS, none traps, and arithmetic gives one
 * canonical NaN whatever its operands. */
#ifndef PHOBOS_MACHINE_FLOAT_SEMANTICS_H
#define PHOBOS_MACHINE_FLOAT_SEMANTICS_H

#include "machine/semantics.h"

#include <math.h>

#define SINGLE(role) float_from_bits(get(cpu, o.role))
#define DOUBLE(role) double_from_bits(get_pair(cpu, o.role))
#define FLAG_IS_SET (get(cpu, REG_FLAGS) & o.u)

#define SINGLE_SIGN UINT32_C(0x80000000)
#define DOUBLE_SIGN UINT64_C(0x8000000000000000)

static ALWAYS_INLINE bool is_like_x86(const struct cpu *cpu)
{
    return cpu->machine->program->dialect->x86_floats;
}

static ALWAYS_INLINE enum flow set_single(struct cpu *cpu, unsigned reg, float value)
{
    if (UNLIKELY(isnan(value)))
        return cpu->observed ? set(cpu, reg, is_like_x86(cpu) ? 0xffc00000 : 0x7fc00000)
                             : FLOW_STOP;
    return set(cpu, reg, float_to_bits(value));
}

static ALWAYS_INLINE enum flow set_double(struct cpu *cpu, unsigned reg, double value)
{
    if (UNLIKELY(isnan(value))) {
        uint64_t nan = UINT64_C(0x7ff8000000000000) | (is_like_x86(cpu) ? DOUBLE_SIGN : 0);
        return cpu->observed ? set_pair(cpu, reg, nan) : FLOW_STOP;
    }
    return set_pair(cpu, reg, double_to_bits(value));
}

static ALWAYS_INLINE enum flow set_flag(struct cpu *cpu, uint32_t mask, bool value)
{
    return set(cpu, REG_FLAGS, merge(get(cpu, REG_FLAGS), -(uint32_t)value, mask));
}

/* Toward zero, saturating, with 0 for NaN. */
static ALWAYS_INLINE uint32_t saturate(double value)
{
    if (isnan(value))
        return 0;
    return (uint32_t)(value >= INT32_MAX   ? INT32_MAX
                      : value <= INT32_MIN ? INT32_MIN
                                           : (int32_t)value);
}

/* round, trunc, ceil and floor: MARS tests the range before it rounds, and a processor after. */
static ALWAYS_INLINE uint32_t round_with(const struct cpu *cpu, double (*rounding)(double),
                                         double value)
{
    double rounded = rounding(value);
    if (LIKELY(value >= INT32_MIN && value <= INT32_MAX))
        return saturate(rounded);
    if (is_like_x86(cpu))
        return SINGLE_SIGN;
    return cpu->machine->program->compiled && rounded == INT32_MIN ? saturate(rounded) : INT32_MAX;
}

/* round.w: SPIM adds a half, and then drops the fraction even of a negative number. */
static ALWAYS_INLINE uint32_t round_to_word(const struct cpu *cpu, double value)
{
    return is_like_x86(cpu) ? round_with(cpu, trunc, value + 0.5) : round_with(cpu, rint, value);
}

/* cvt.w: MARS saturates, and a processor rounds as its control register says. */
static ALWAYS_INLINE uint32_t convert(const struct cpu *cpu, double value)
{
    static double (*const modes[])(double) = {rint, trunc, ceil, floor};
    if (is_like_x86(cpu))
        return round_with(cpu, trunc, value);
    if (!cpu->machine->program->compiled)
        return saturate(value);
    return round_with(cpu, modes[get(cpu, REG_FCSR) % COUNT_OF(modes)], value);
}

/* The low bits of a comparison's predicate ask for unordered, equal and less. */
static ALWAYS_INLINE bool compare(uint32_t predicate, double a, double b)
{
    return (predicate & 1 && isunordered(a, b)) || (predicate & 2 && a == b) ||
           (predicate & 4 && a < b);
}

/* The instructions that come in both precisions. `F` is the suffix, `VALUE` reads an operand and
 * `put` writes a result; `get_bits` and `put_bits` move one unchanged. */
// clang-format off
#define IN_PRECISION(F, VALUE, put, get_bits, put_bits, root, sign)                     \
    DOES(ADD_##F,   put(cpu, o.d, VALUE(s) + VALUE(t)))                                 \
    DOES(SUB_##F,   put(cpu, o.d, VALUE(s) - VALUE(t)))                                 \
    DOES(MUL_##F,   put(cpu, o.d, VALUE(s) * VALUE(t)))                                 \
    DOES(DIV_##F,   put(cpu, o.d, VALUE(s) / VALUE(t)))                                 \
    DOES(SQRT_##F,  put(cpu, o.d, root(VALUE(s))))                                      \
    DOES(RECIP_##F, put(cpu, o.d, 1 / VALUE(s)))                                        \
    DOES(RSQRT_##F, put(cpu, o.d, 1 / root(VALUE(s))))                                  \
    DOES(MADD_##F,  put(cpu, o.d, VALUE(t) * VALUE(u) + VALUE(s)))                      \
    DOES(MSUB_##F,  put(cpu, o.d, VALUE(t) * VALUE(u) - VALUE(s)))                      \
    DOES(NMADD_##F, put(cpu, o.d, -(VALUE(t) * VALUE(u) + VALUE(s))))                   \
    DOES(NMSUB_##F, put(cpu, o.d, -(VALUE(t) * VALUE(u) - VALUE(s))))                   \
    DOES(MOV_##F,   put_bits(cpu, o.d, get_bits(cpu, o.s)))                             \
    DOES(ABS_##F,   put_bits(cpu, o.d, get_bits(cpu, o.s) & ~(sign)))                   \
    DOES(NEG_##F,   put_bits(cpu, o.d, get_bits(cpu, o.s) ^ (sign)))                    \
    DOES(MOVF_##F,  !FLAG_IS_SET ? do_MOV_##F(cpu, o) : FLOW_NEXT)                      \
    DOES(MOVT_##F,  FLAG_IS_SET ? do_MOV_##F(cpu, o) : FLOW_NEXT)                       \
    DOES(MOVZ_##F,  T == 0 ? do_MOV_##F(cpu, o) : FLOW_NEXT)                            \
    DOES(MOVN_##F,  T != 0 ? do_MOV_##F(cpu, o) : FLOW_NEXT)                            \
    DOES(C_EQ_##F,   set_flag(cpu, o.u, VALUE(s) == VALUE(t)))                          \
    DOES(C_LT_##F,   set_flag(cpu, o.u, VALUE(s) < VALUE(t)))                           \
    DOES(C_LE_##F,   set_flag(cpu, o.u, VALUE(s) <= VALUE(t)))                          \
    DOES(C_COND_##F, set_flag(cpu, o.u, compare(o.imm, VALUE(s), VALUE(t))))            \
    COMPUTES(CVT_W_##F,   convert(cpu, VALUE(s)))                                       \
    COMPUTES(ROUND_W_##F, round_to_word(cpu, VALUE(s)))                                 \
    COMPUTES(TRUNC_W_##F, round_with(cpu, trunc, VALUE(s)))                             \
    COMPUTES(CEIL_W_##F,  round_with(cpu, ceil, VALUE(s)))                              \
    COMPUTES(FLOOR_W_##F, round_with(cpu, floor, VALUE(s)))

IN_PRECISION(S, SINGLE, set_single, get,      set,      sqrtf, SINGLE_SIGN)
IN_PRECISION(D, DOUBLE, set_double, get_pair, set_pair, sqrt,  DOUBLE_SIGN)

DOES(CVT_S_D, set_single(cpu, o.d, (float)DOUBLE(s)))
DOES(CVT_S_W, set_single(cpu, o.d, (float)SIGNED_S))
DOES(CVT_D_S, set_double(cpu, o.d, SINGLE(s)))
DOES(CVT_D_W, set_double(cpu, o.d, SIGNED_S))

COMPUTES(MFC1,  S)
COMPUTES(MTC1,  S)
COMPUTES(MFHC1, get(cpu, o.s + 1U))
DOES(MTHC1, set(cpu, o.d + 1U, S))

MOVES_IF(MOVF, !FLAG_IS_SET)
MOVES_IF(MOVT, FLAG_IS_SET)
BRANCHES_IF(BC1F, !FLAG_IS_SET)
BRANCHES_IF(BC1T, FLAG_IS_SET)

DOES(LWC1,  do_LW(cpu, o))
DOES(SWC1,  do_SW(cpu, o))
DOES(LDC1,  load_pair(cpu, ADDRESS, o.d))
DOES(SDC1,  store_pair(cpu, ADDRESS, o.t))
DOES(LWXC1, load_into(cpu, o.d, S + T, 4, false))
DOES(SWXC1, store(cpu, S + get(cpu, o.u), 4, T))
DOES(LDXC1, load_pair(cpu, S + T, o.d))
DOES(SDXC1, store_pair(cpu, S + get(cpu, o.u), o.t))
// clang-format on

/* The control register keeps flag 0 in bit 23, and flags 1 to 7 in bits 25 to 31. */
BEHAVIOUR(CFC1)
{
    uint32_t flags = get(cpu, REG_FLAGS);
    return set(cpu, o.d, get(cpu, REG_FCSR) | (flags & 1) << 23 | (flags & 0xfe) << 24);
}

BEHAVIOUR(CTC1)
{
    set(cpu, REG_FLAGS, (S >> 23 & 1) | (S >> 24 & 0xfe));
    return set(cpu, REG_FCSR, S & 0x017fffff);
}

#endif
