/* What every integer instruction does, written once for both loops. A row of instructions.def with
 * no behaviour here or in float_semantics.h fails the build. See struct operands for d, s and t. */
#ifndef PHOBOS_MACHINE_SEMANTICS_H
#define PHOBOS_MACHINE_SEMANTICS_H

#include "machine/cpu.h"

#define S get(cpu, o.s)
#define T get(cpu, o.t)
#define SIGNED_S ((int32_t)S)
#define SIGNED_T ((int32_t)T)
#define SIGNED_IMM ((int32_t)o.imm)
#define ADDRESS (S + o.imm)

// clang-format off
#define DOES(id, action)        BEHAVIOUR(id) { return action; }
#define COMPUTES(id, value)     DOES(id, set(cpu, o.d, value))
#define MOVES_IF(id, condition) DOES(id, (condition) ? set(cpu, o.d, S) : FLOW_NEXT)
#define TRAPS_IF(id, condition) DOES(id, (condition) ? trap(cpu, TRAP_CONDITION) : FLOW_NEXT)

/* A branch, and its "likely" twin, which skips the delay slot when not taken. */
#define BRANCHES_IF(id, condition)                    \
    DOES(id,    (condition) ? FLOW_LABEL : FLOW_NEXT) \
    DOES(id##L, (condition) ? FLOW_LABEL : FLOW_SKIP)
// clang-format on

static ALWAYS_INLINE enum flow add_or_trap(struct cpu *cpu, unsigned d, uint32_t a, uint32_t b)
{
    uint32_t sum;
    return UNLIKELY(add_overflows(a, b, &sum)) ? trap(cpu, TRAP_OVERFLOW) : set(cpu, d, sum);
}

BEHAVIOUR(SUB)
{
    uint32_t difference;
    if (UNLIKELY(subtract_overflows(S, T, &difference)))
        return trap(cpu, TRAP_OVERFLOW);
    return set(cpu, o.d, difference);
}

/* C leaves the shift of a negative number to the compiler; all that we know copy the sign. */
_Static_assert(-2 >> 1 == -1, "right shifts must be arithmetic");

static ALWAYS_INLINE uint32_t shift_arithmetic(uint32_t value, uint32_t count)
{
    return (uint32_t)((int32_t)value >> count % 32);
}

static ALWAYS_INLINE uint32_t rotate_right(uint32_t value, uint32_t count)
{
    return value >> count % 32 | value << -count % 32;
}

static ALWAYS_INLINE uint32_t sign_extend(uint32_t value, uint32_t bits)
{
    return shift_arithmetic(value << (32 - bits), 32 - bits);
}

/* Ones in bits 0 to `last`. */
static ALWAYS_INLINE uint32_t ones_through(uint32_t last)
{
    return UINT32_MAX >> (31 - last);
}

static ALWAYS_INLINE uint32_t merge(uint32_t old_bits, uint32_t new_bits, uint32_t mask)
{
    return (old_bits & ~mask) | (new_bits & mask);
}

// clang-format off
DOES(NOP,  FLOW_NEXT)
DOES(SYNC, FLOW_NEXT)
DOES(PREF, FLOW_NEXT)
DOES(PREFX, FLOW_NEXT)
DOES(SYNCI, FLOW_NEXT)
DOES(ADD,  add_or_trap(cpu, o.d, S, T))
DOES(ADDI, add_or_trap(cpu, o.d, S, o.imm))
COMPUTES(ADDU,  S + T)
COMPUTES(ADDIU, S + o.imm)
COMPUTES(SUBU,  S - T)
COMPUTES(AND,   S & T)
COMPUTES(ANDI,  S & o.imm)
COMPUTES(OR,    S | T)
COMPUTES(ORI,   S | o.imm)
COMPUTES(XOR,   S ^ T)
COMPUTES(XORI,  S ^ o.imm)
COMPUTES(NOR,   ~(S | T))
COMPUTES(LUI,   o.imm << 16)
COMPUTES(SLT,   SIGNED_S < SIGNED_T)
COMPUTES(SLTI,  SIGNED_S < SIGNED_IMM)
COMPUTES(SLTU,  S < T)
COMPUTES(SLTIU, S < o.imm)
COMPUTES(SLL,   S << o.imm)
COMPUTES(SLLV,  S << T % 32)
COMPUTES(SRL,   S >> o.imm)
COMPUTES(SRLV,  S >> T % 32)
COMPUTES(SRA,   shift_arithmetic(S, o.imm))
COMPUTES(SRAV,  shift_arithmetic(S, T))
COMPUTES(ROTR,  rotate_right(S, o.imm))
COMPUTES(ROTRV, rotate_right(S, T))
COMPUTES(CLZ,   leading_zeros(S))
COMPUTES(CLO,   leading_zeros(~S))
COMPUTES(SEB,   sign_extend(S, 8))
COMPUTES(SEH,   sign_extend(S, 16))
COMPUTES(WSBH,  merge(S << 8, S >> 8, 0x00ff00ff))
COMPUTES(EXT,   S >> o.imm & ones_through(o.u))
COMPUTES(INS,   merge(S, T << o.imm, ones_through(o.u) & UINT32_MAX << o.imm))
MOVES_IF(MOVN,  T != 0)
MOVES_IF(MOVZ,  T == 0)
// clang-format on

/* Multiplication and division */

static ALWAYS_INLINE uint64_t get_hi_lo(const struct cpu *cpu)
{
    return (uint64_t)get(cpu, REG_HI) << 32 | get(cpu, REG_LO);
}

static ALWAYS_INLINE enum flow set_hi_lo(struct cpu *cpu, uint64_t value)
{
    _Static_assert(REG_LO == REG_HI + 1, "one store sets both");
    return set_pair(cpu, REG_HI, value << 32 | value >> 32);
}

#define PRODUCT ((uint64_t)((int64_t)SIGNED_S * SIGNED_T))
#define UNSIGNED_PRODUCT ((uint64_t)S * T)

BEHAVIOUR(MUL)
{
    uint64_t product = PRODUCT;
    set_hi_lo(cpu, product);
    return set(cpu, o.d, (uint32_t)product);
}

BEHAVIOUR(DIV)
{
    int32_t dividend = SIGNED_S, divisor = SIGNED_T;
    if (UNLIKELY(divisor == 0))
        return FLOW_NEXT;
    if (UNLIKELY(divisor == -1)) /* INT32_MIN / -1 wraps */
        return set_hi_lo(cpu, 0U - (uint32_t)dividend);
    set(cpu, REG_HI, (uint32_t)(dividend % divisor));
    return set(cpu, REG_LO, (uint32_t)(dividend / divisor));
}

BEHAVIOUR(DIVU)
{
    uint32_t dividend = S, divisor = T;
    if (UNLIKELY(divisor == 0))
        return FLOW_NEXT;
    set(cpu, REG_HI, dividend % divisor);
    return set(cpu, REG_LO, dividend / divisor);
}

// clang-format off
DOES(MULT,  set_hi_lo(cpu, PRODUCT))
DOES(MULTU, set_hi_lo(cpu, UNSIGNED_PRODUCT))
DOES(MADD,  set_hi_lo(cpu, get_hi_lo(cpu) + PRODUCT))
DOES(MADDU, set_hi_lo(cpu, get_hi_lo(cpu) + UNSIGNED_PRODUCT))
DOES(MSUB,  set_hi_lo(cpu, get_hi_lo(cpu) - PRODUCT))
DOES(MSUBU, set_hi_lo(cpu, get_hi_lo(cpu) - UNSIGNED_PRODUCT))
DOES(MTHI,  set(cpu, REG_HI, S))
DOES(MTLO,  set(cpu, REG_LO, S))
COMPUTES(MFHI, get(cpu, REG_HI))
COMPUTES(MFLO, get(cpu, REG_LO))
// clang-format on

/* Loads and stores */

static ALWAYS_INLINE enum flow load_into(struct cpu *cpu, unsigned d, uint32_t address,
                                         uint32_t size, bool is_signed)
{
    uint32_t value;
    if (!load(cpu, address, size, &value))
        return FLOW_STOP;
    return set(cpu, d, is_signed ? sign_extend(value, 8 * size) : value);
}

/* The unaligned family moves the bytes from an address to one end of its word: down to the start
 * for the register's high ("left") bytes, up to the end for its low ones. */
static ALWAYS_INLINE enum flow move_part(struct cpu *cpu, struct operands o, bool left, bool write)
{
    uint32_t address = ADDRESS, value = T;
    uint32_t count = left ? address % 4 + 1 : 4 - address % 4;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = left ? address - i : address + i;
        uint32_t shift = 8 * (left ? 3 - i : i);
        uint32_t byte = value >> shift;
        if (write ? store(cpu, at, 1, byte) == FLOW_STOP : !load(cpu, at, 1, &byte))
            return FLOW_STOP;
        value = merge(value, byte << shift, 0xffU << shift);
    }
    return set(cpu, o.d, value);
}

// clang-format off
DOES(LB,  load_into(cpu, o.d, ADDRESS, 1, true))
DOES(LBU, load_into(cpu, o.d, ADDRESS, 1, false))
DOES(LH,  load_into(cpu, o.d, ADDRESS, 2, true))
DOES(LHU, load_into(cpu, o.d, ADDRESS, 2, false))
DOES(LW,  load_into(cpu, o.d, ADDRESS, 4, false))
DOES(LL,  do_LW(cpu, o))
DOES(SB,  store(cpu, ADDRESS, 1, T))
DOES(SH,  store(cpu, ADDRESS, 2, T))
DOES(SW,  store(cpu, ADDRESS, 4, T))
DOES(SC,  do_SW(cpu, o) == FLOW_STOP ? FLOW_STOP : set(cpu, o.d, 1))
DOES(LWL, move_part(cpu, o, true, false))
DOES(LWR, move_part(cpu, o, false, false))
DOES(SWL, move_part(cpu, o, true, true))
DOES(SWR, move_part(cpu, o, false, true))
// clang-format on

/* Branches, jumps and traps */

BEHAVIOUR(JAL)
{
    if (!note_call(cpu, cpu->label))
        return FLOW_STOP;
    set(cpu, REG_RA, cpu->link);
    return FLOW_LABEL;
}

/* MARS links only if the branch is taken. Compiled code may use one that is not to find its pc. */
static ALWAYS_INLINE enum flow call_if(struct cpu *cpu, struct operands o, bool taken,
                                       enum flow otherwise)
{
    if (taken)
        return do_JAL(cpu, o);
    if (cpu->machine->program->compiled || cpu->machine->program->dialect->true_links)
        set(cpu, REG_RA, cpu->link);
    return otherwise;
}

BEHAVIOUR(JR)
{
    cpu->target = S;
    return note_return(cpu, o.s) ? FLOW_REGISTER : FLOW_STOP;
}

BEHAVIOUR(JALR)
{
    bool links_first = o.s == o.d && !cpu->machine->program->dialect->true_links; /* as MARS does */
    cpu->target = links_first ? cpu->link : S;
    if (!(o.d == REG_NONE ? note_return(cpu, o.s) : note_call(cpu, cpu->target)))
        return FLOW_STOP;
    set(cpu, o.d, cpu->link);
    return FLOW_REGISTER;
}

BEHAVIOUR(ERET)
{
    if (!cpu->observed)
        return FLOW_STOP;
    set(cpu, REG_STATUS, get(cpu, REG_STATUS) & ~(uint32_t)STATUS_IN_HANDLER);
    cpu->target = get(cpu, REG_EPC);
    return FLOW_NOW;
}

// clang-format off
DOES(J, FLOW_LABEL)
DOES(JR_HB,   do_JR(cpu, o))
DOES(JALR_HB, do_JALR(cpu, o))
BRANCHES_IF(BEQ,  S == T)
BRANCHES_IF(BNE,  S != T)
BRANCHES_IF(BLEZ, SIGNED_S <= 0)
BRANCHES_IF(BGTZ, SIGNED_S > 0)
BRANCHES_IF(BLTZ, SIGNED_S < 0)
BRANCHES_IF(BGEZ, SIGNED_S >= 0)
DOES(BLTZAL,  call_if(cpu, o, SIGNED_S < 0,  FLOW_NEXT))
DOES(BLTZALL, call_if(cpu, o, SIGNED_S < 0,  FLOW_SKIP))
DOES(BGEZAL,  call_if(cpu, o, SIGNED_S >= 0, FLOW_NEXT))
DOES(BGEZALL, call_if(cpu, o, SIGNED_S >= 0, FLOW_SKIP))

DOES(SYSCALL, call_system(cpu))
DOES(BREAK,   trap(cpu, TRAP_BREAK))
TRAPS_IF(TEQ,   S == T)
TRAPS_IF(TEQI,  S == o.imm)
TRAPS_IF(TNE,   S != T)
TRAPS_IF(TNEI,  S != o.imm)
TRAPS_IF(TGE,   SIGNED_S >= SIGNED_T)
TRAPS_IF(TGEI,  SIGNED_S >= SIGNED_IMM)
TRAPS_IF(TGEU,  S >= T)
TRAPS_IF(TGEIU, S >= o.imm)
TRAPS_IF(TLT,   SIGNED_S < SIGNED_T)
TRAPS_IF(TLTI,  SIGNED_S < SIGNED_IMM)
TRAPS_IF(TLTU,  S < T)
TRAPS_IF(TLTIU, S < o.imm)
COMPUTES(MFC0, S)
COMPUTES(MTC0, S)
// clang-format on

#endif
