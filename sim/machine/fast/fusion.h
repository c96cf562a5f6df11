/* What the fast loop runs with a single dispatch. Nothing here has behaviour of its own: a unit
 * runs the semantics of its instructions in turn, and the compiler gains from what is fixed.
 *
 * An idiom is one to three instructions, perhaps with some registers fixed. A unit is an idiom or
 * any instruction. */
#ifndef PHOBOS_MACHINE_FAST_FUSION_H
#define PHOBOS_MACHINE_FAST_FUSION_H

#include "isa/isa.h"

enum {
    LONGEST_IDIOM = 3
};

/* What an idiom demands of a register. */
enum {
    ZERO = REG_ZERO,
    AT = REG_AT,
    SP = REG_SP,
    RA = REG_RA,
    ANY = REG_NONE + 1,
    FED,  /* for s: the one that the step before wrote */
    SAME, /* for d or t: the same as s */
};

// clang-format off

/* IDIOM(name, STEP(instruction, d, s, t)...). The first that matches is used. */
#define PLAIN(insn)     STEP(insn, ANY, ANY, ANY)
#define BUMP(insn)      STEP(insn, SAME, ANY, ANY)
#define SET_AT(insn, s) STEP(insn, AT, s, ANY)
#define FROM_AT(insn)   STEP(insn, ANY, AT, ANY)
#define TEST_AT(branch) STEP(branch, ANY, AT, ZERO)
#define INDEXED(access) SET_AT(LUI, ANY) SET_AT(ADDU, AT) FROM_AT(access)
#define IDIOMS(IDIOM)                                                            \
    /* What pseudo-instructions become */                                        \
    IDIOM(LW_INDEXED,        INDEXED(LW))                                        \
    IDIOM(SW_INDEXED,        INDEXED(SW))                                        \
    IDIOM(LB_INDEXED,        INDEXED(LB))                                        \
    IDIOM(LBU_INDEXED,       INDEXED(LBU))                                       \
    IDIOM(SB_INDEXED,        INDEXED(SB))                                        \
    IDIOM(LH_INDEXED,        INDEXED(LH))                                        \
    IDIOM(SH_INDEXED,        INDEXED(SH))                                        \
    IDIOM(LWC1_INDEXED,      INDEXED(LWC1))                                      \
    IDIOM(SWC1_INDEXED,      INDEXED(SWC1))                                      \
    IDIOM(LDC1_INDEXED,      INDEXED(LDC1))                                      \
    IDIOM(SDC1_INDEXED,      INDEXED(SDC1))                                      \
    IDIOM(LW_LABEL,          SET_AT(LUI, ANY) FROM_AT(LW))                       \
    IDIOM(SW_LABEL,          SET_AT(LUI, ANY) FROM_AT(SW))                       \
    IDIOM(LA,                SET_AT(LUI, ANY) FROM_AT(ORI))                      \
    IDIOM(BGT_CONSTANT,      SET_AT(ADDI, ZERO) SET_AT(SLT, AT) TEST_AT(BNE))    \
    IDIOM(BLE_CONSTANT,      SET_AT(ADDI, ANY) SET_AT(SLTI, AT) TEST_AT(BNE))    \
    IDIOM(BLT_CONSTANT,      SET_AT(SLTI, ANY) TEST_AT(BNE))                     \
    IDIOM(BGE_CONSTANT,      SET_AT(SLTI, ANY) TEST_AT(BEQ))                     \
    IDIOM(BEQ_CONSTANT,      SET_AT(ADDI, ZERO) FROM_AT(BEQ))                    \
    IDIOM(BNE_CONSTANT,      SET_AT(ADDI, ZERO) FROM_AT(BNE))                    \
    IDIOM(SUB_CONSTANT,      SET_AT(ADDI, ZERO) STEP(SUB, ANY, ANY, AT))         \
    IDIOM(MUL_CONSTANT,      SET_AT(ADDI, ZERO) FROM_AT(MUL))                    \
    IDIOM(BLT,               SET_AT(SLT, ANY) TEST_AT(BNE))                      \
    IDIOM(BGE,               SET_AT(SLT, ANY) TEST_AT(BEQ))                      \
    IDIOM(BLTU,              SET_AT(SLTU, ANY) TEST_AT(BNE))                     \
    IDIOM(BGEU,              SET_AT(SLTU, ANY) TEST_AT(BEQ))                     \
    IDIOM(DIV_LOW,           PLAIN(DIV) PLAIN(MFLO))                             \
    IDIOM(DIV_HIGH,          PLAIN(DIV) PLAIN(MFHI))                             \
    IDIOM(MULT_LOW,          PLAIN(MULT) PLAIN(MFLO))                            \
    IDIOM(LI,                STEP(ADDIU, ANY, ZERO, ANY))                        \
    IDIOM(MOVE,              STEP(ADDU, ANY, ZERO, ANY))                         \
    IDIOM(B,                 STEP(BGEZ, ANY, ZERO, ANY))                         \
    /* The ends of loops */                                                      \
    IDIOM(ADDI_BLT_CONSTANT, BUMP(ADDI) SET_AT(SLTI, FED) TEST_AT(BNE))          \
    IDIOM(ADDI_BLT,          BUMP(ADDI) SET_AT(SLT, FED) TEST_AT(BNE))           \
    IDIOM(ADDI_BGTZ,         BUMP(ADDI) STEP(BGTZ, ANY, FED, ANY))               \
    IDIOM(ADDI_BNEZ,         BUMP(ADDI) STEP(BNE, ANY, FED, ZERO))               \
    IDIOM(ADDI_BNE,          BUMP(ADDI) PLAIN(BNE))                              \
    IDIOM(ADDIU_BNE,         BUMP(ADDIU) PLAIN(BNE))                             \
    IDIOM(ADDI_J,            BUMP(ADDI) PLAIN(J))                                \
    IDIOM(ADDI_ADDI_BNE,     BUMP(ADDI) BUMP(ADDI) PLAIN(BNE))                   \
    IDIOM(ADDIU_ADDIU_BNE,   BUMP(ADDIU) BUMP(ADDIU) PLAIN(BNE))                 \
    IDIOM(ADDI_ADDI_J,       BUMP(ADDI) BUMP(ADDI) PLAIN(J))                     \
    /* The address of an element */                                              \
    IDIOM(SLL_ADD,           PLAIN(SLL) STEP(ADD, ANY, FED, ANY))                \
    IDIOM(SLL_ADDU,          PLAIN(SLL) STEP(ADDU, ANY, FED, ANY))               \
    /* Calls and their frames */                                                 \
    IDIOM(ADDI_JAL,          PLAIN(ADDI) PLAIN(JAL))                             \
    IDIOM(ADDI_RETURN,       STEP(ADDI, SP, SP, ANY) STEP(JR, ANY, RA, ANY))     \
    IDIOM(ADDIU_RETURN,      STEP(ADDIU, SP, SP, ANY) STEP(JR, ANY, RA, ANY))    \
    IDIOM(RETURN,            STEP(JR, ANY, RA, ANY))                             \
    IDIOM(LW_LW,             PLAIN(LW) PLAIN(LW))                                \
    IDIOM(SW_SW,             PLAIN(SW) PLAIN(SW))                                \
    /* Floating-point branches */                                                \
    IDIOM(BLT_D,             PLAIN(C_LT_D) PLAIN(BC1T))                          \
    IDIOM(BGE_D,             PLAIN(C_LT_D) PLAIN(BC1F))                          \
    IDIOM(BLE_D,             PLAIN(C_LE_D) PLAIN(BC1T))                          \
    IDIOM(BGT_D,             PLAIN(C_LE_D) PLAIN(BC1F))                          \
    /* Both sources are one, so both can be fed */                               \
    IDIOM(TWICE_D,           STEP(ADD_D, ANY, ANY, SAME))                        \
    IDIOM(SQUARE_D,          STEP(MUL_D, ANY, ANY, SAME))

enum unit {
#define INSN(id, ...) UNIT_##id,
#include "isa/instructions.def"
    UNIT_UNDEFINED, /* gives up */
    IDIOMS(INSN)
#undef INSN
    UNIT_UNLINKED,   /* chooses the op's unit, and runs that */
    UNIT_CHECKPOINT, /* looks at the deadline, and runs the unit that it stands in for */
    UNIT_DELAYED,    /* plus an instruction: a branch that has a delay slot, or that slot */
    UNIT_COUNT = UNIT_DELAYED + (int)INSN_COUNT
};

/* Instructions whose sources may change places, so that the fresher one can be fed. */
#define COMMUTATIVE(X) \
    X(ADDU) X(ADD) X(AND) X(OR) X(XOR) X(MUL) X(BEQ) X(BNE) X(ADD_S) X(MUL_S) X(ADD_D) X(MUL_D)

// clang-format on

#endif
