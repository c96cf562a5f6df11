/* One numbering for every register of the machine, and their names. */
#ifndef PHOBOS_ISA_REGISTERS_H
#define PHOBOS_ISA_REGISTERS_H

#include "support/text.h"

#include <stdint.h>

// clang-format off
enum reg {
    REG_ZERO, REG_AT, REG_V0, REG_V1, REG_A0, REG_A1, REG_A2, REG_A3,
    REG_T0,   REG_T1, REG_T2, REG_T3, REG_T4, REG_T5, REG_T6, REG_T7,
    REG_S0,   REG_S1, REG_S2, REG_S3, REG_S4, REG_S5, REG_S6, REG_S7,
    REG_T8,   REG_T9, REG_K0, REG_K1, REG_GP, REG_SP, REG_FP, REG_RA,
    REG_F0, /* $fN is REG_F0 + N; a double has its low half in the even register */
    REG_F12 = REG_F0 + 12,
    REG_HI = REG_F0 + 32,
    REG_LO,
    REG_FLAGS, /* the eight floating-point condition flags, flag N in bit N */
    REG_FCSR,  /* the rest of the floating-point control register; only compiled code sees it */
    REG_VADDR, REG_STATUS, REG_CAUSE, REG_EPC, /* coprocessor 0 */
    REG_COUNT,
    REG_NONE = REG_COUNT,
};
// clang-format on

/* The name with its dollar sign: "$t0", "$f2", "$hi". */
const char *reg_name(enum reg reg);

/* A general or floating-point register as source code spells it ("$t0", "$8", "$08", "$f2"), or
 * REG_NONE. */
enum reg reg_parse(struct text name);

/* As reg_parse, but any register that reg_name knows, and the dollar sign is optional. */
enum reg reg_parse_any(struct text name);

/* Coprocessor 0's register `number`, or REG_NONE for those that MARS does not have. */
enum reg reg_of_coprocessor0(uint32_t number);

/* Registers that programs use alike, by convention. */
struct reg_group {
    enum reg first, last;
    const char *use;
};

/* In order of number. The last has no use. */
extern const struct reg_group reg_groups[];

/* NULL for a control register. */
const struct reg_group *reg_group_of(enum reg reg);

#endif
