/* What the fast loop runs with a single dispatch. Nothing here has behaviour of its own: a handler
 * runs the semantics of its instructions in turn, and the compiler gains from what is fixed.
 *
 * An idiom is one to three instructions, perhaps with some registers fixed. A unit is an idiom or
 * any instruction. A pair is two units, and in a fed pair the second takes its first source
 * straight from the result of the first.
 *
 * Every pair costs compile time, so the lists hold only what real programs run often. */
#ifndef PHOBOS_MACHINE_FAST_FUSION_H
#define PHOBOS_MACHINE_FAST_FUSION_H

#include "isa/isa.h"

enum {
    LONGEST_IDIOM = 3,
    LONGEST_HANDLER = 2 * LONGEST_IDIOM,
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
    UNIT_UNDEFINED,
    IDIOMS(INSN)
#undef INSN
    UNIT_COUNT
};

/* Instructions whose sources may change places, so that the fresher one can be fed. */
#define COMMUTATIVE(X) \
    X(ADDU) X(ADD) X(AND) X(OR) X(XOR) X(MUL) X(BEQ) X(BNE) X(ADD_S) X(MUL_S) X(ADD_D) X(MUL_D)

/* The second units of pairs. Each list calls P(a, unit). */
#define CONSUMERS(P, a)                                                                       \
    P(a, ADDU) P(a, ADD) P(a, ADDIU) P(a, ADDI) P(a, SUBU) P(a, SUB) P(a, AND) P(a, ANDI)     \
    P(a, OR) P(a, XOR) P(a, SLL) P(a, SRL) P(a, MUL) P(a, LW) P(a, LB) P(a, LBU) P(a, SW)     \
    P(a, SB) P(a, BEQ) P(a, BNE) P(a, BGTZ) P(a, BLT) P(a, BGE) P(a, BLT_CONSTANT)
#define FOLLOWERS(P, a)                                                                       \
    CONSUMERS(P, a) P(a, LI) P(a, MOVE) P(a, LA) P(a, LW_INDEXED) P(a, LW_LW) P(a, SW_SW)     \
    P(a, SLL_ADD) P(a, SLL_ADDU) P(a, BEQ_CONSTANT) P(a, BNE_CONSTANT) P(a, BGE_CONSTANT)     \
    P(a, BGT_CONSTANT) P(a, BLE_CONSTANT) P(a, ADDI_BLT_CONSTANT) P(a, ADDI_BLT)              \
    P(a, ADDI_BGTZ) P(a, ADDI_BNEZ) P(a, ADDI_BNE) P(a, ADDIU_BNE) P(a, ADDI_J)               \
    P(a, ADDI_ADDI_BNE) P(a, ADDIU_ADDIU_BNE) P(a, ADDI_ADDI_J) P(a, B) P(a, J)               \
    P(a, ADDI_JAL) P(a, JAL) P(a, ADDI_RETURN) P(a, ADDIU_RETURN) P(a, RETURN)
#define DOUBLES(P, a)                                                                         \
    P(a, ADD_D) P(a, SUB_D) P(a, MUL_D) P(a, DIV_D) P(a, TWICE_D) P(a, SQUARE_D) P(a, LDC1)   \
    P(a, SDC1) P(a, BLT_D) P(a, BGE_D) P(a, BLE_D) P(a, BGT_D)
#define SINGLES(P, a)       P(a, ADD_S) P(a, SUB_S) P(a, MUL_S) P(a, DIV_S) P(a, LWC1) P(a, SWC1)
#define FLAG_BRANCHES(P, a) P(a, BC1T) P(a, BC1F)

/* Their first units. Each list calls one of those above, as L(P, unit). */
#define PRODUCERS(L, P)                                                                       \
    L(P, ADDU) L(P, ADD) L(P, ADDIU) L(P, ADDI) L(P, SUBU) L(P, SUB) L(P, AND) L(P, ANDI)     \
    L(P, OR) L(P, XOR) L(P, SLL) L(P, SRL) L(P, MUL) L(P, LW) L(P, LB) L(P, LBU) L(P, LA)     \
    L(P, LW_LW) L(P, SLL_ADD) L(P, SLL_ADDU) L(P, LW_INDEXED) L(P, LB_INDEXED)                \
    L(P, LBU_INDEXED)
#define LEADERS(L, P)                                                                         \
    PRODUCERS(L, P) L(P, LI) L(P, MOVE) L(P, SW) L(P, SB) L(P, SW_SW) L(P, SW_INDEXED)        \
    L(P, SB_INDEXED) L(P, BEQ) L(P, BNE) L(P, BLT) L(P, BGE)
#define COMPARISONS(L, P) L(P, C_LT_S) L(P, C_LE_S)
#define FLOAT_PAIRS(P)                                                                        \
    DOUBLES(P, ADD_D) DOUBLES(P, SUB_D) DOUBLES(P, MUL_D) DOUBLES(P, TWICE_D)                 \
    DOUBLES(P, SQUARE_D) DOUBLES(P, LDC1)                                                     \
    SINGLES(P, ADD_S) SINGLES(P, SUB_S) SINGLES(P, MUL_S) SINGLES(P, LWC1)

/* Each calls P(first, second). */
#define PAIRS(P)     LEADERS(FOLLOWERS, P) FLOAT_PAIRS(P) COMPARISONS(FLAG_BRANCHES, P)
#define FED_PAIRS(P) PRODUCERS(CONSUMERS, P) FLOAT_PAIRS(P)

// clang-format on

#endif
