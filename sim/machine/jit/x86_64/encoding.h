/* x86-64's instructions as bytes, and how its registers are used. It needs nothing newer than SSE2.
 *
 * RAX, RDX, XMM14 and XMM15 are scratch, for the length of one operation. The upper half of a
 * register that holds an integer is always zero. */
#ifndef PHOBOS_MACHINE_JIT_X86_64_ENCODING_H
#define PHOBOS_MACHINE_JIT_X86_64_ENCODING_H

#include "machine/jit/emitter.h"

// clang-format off
enum x86_register {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    X86_MACHINE = RBP,
    X86_STEPS = R14,
    X86_WINDOW = R15,
    XMM14 = 14, XMM15,
};

/* An opcode's last byte, with what comes before it in the higher bits. */
enum x86_opcode {
    ESCAPE = 1 << 8,       /* 0f */
    WIDE = 1 << 9,         /* the operands have 64 bits */
    BYTE_OPERAND = 1 << 10,
    PREFIX_66 = 0x66 << 16, PREFIX_F2 = 0xf2 << 16, PREFIX_F3 = 0xf3 << 16,

    /* register, operand */
    X86_LOAD = 0x8b, X86_LEA = 0x8d,
    X86_MOVZX_BYTE = ESCAPE | 0xb6, X86_MOVZX_HALF, X86_MOVSX_BYTE = ESCAPE | 0xbe, X86_MOVSX_HALF,
    X86_IMUL = ESCAPE | 0xaf, X86_IMUL_CONSTANT = 0x69, X86_BSR = ESCAPE | 0xbd,
    X86_CMOV = ESCAPE | 0x40, /* plus a condition */

    /* operand, register */
    X86_STORE = 0x89, X86_STORE_HALF = PREFIX_66 | 0x89, X86_STORE_BYTE = BYTE_OPERAND | 0x88,
    X86_TEST = 0x85,

    /* operand, with a digit in place of the register that picks one of a group */
    X86_STORE_CONSTANT = 0xc7, X86_BYTE_ALU = 0x80, X86_SHIFT = 0xc1, X86_SHIFT_BY_CL = 0xd3,
    X86_UNARY = 0xf7, X86_INDIRECT = 0xff,
    X86_SET = ESCAPE | 0x90, /* plus a condition */

    /* SSE. A scalar operation takes PREFIX_F3 for singles and PREFIX_F2 for doubles. */
    SSE_LOAD = ESCAPE | 0x10, SSE_STORE, SSE_UNPCKLPS = ESCAPE | 0x14, SSE_MOVAPS = ESCAPE | 0x28,
    SSE_TRUNCATE = ESCAPE | 0x2c, SSE_ROUND, SSE_UCOMIS,
    SSE_SQRT = ESCAPE | 0x51, SSE_ANDPS = ESCAPE | 0x54, SSE_XORPS = ESCAPE | 0x57,
    SSE_ADD, SSE_MUL, SSE_CONVERT, SSE_CVTDQ2PS, SSE_SUB, SSE_DIV = ESCAPE | 0x5e,
    SSE_CVTDQ2PD = PREFIX_F3 | ESCAPE | 0xe6, SSE_PSHUFD = PREFIX_66 | ESCAPE | 0x70,
    SSE_FROM_REGISTER = PREFIX_66 | ESCAPE | 0x6e, SSE_TO_REGISTER = PREFIX_66 | ESCAPE | 0x7e,

    /* with no operand, or a register in the low bits */
    X86_PUSH = 0x50, X86_POP = 0x58, X86_CDQ = 0x99, X86_LOAD_CONSTANT = 0xb8, X86_RET = 0xc3,

    /* with a label */
    X86_CALL = 0xe8, X86_JMP, X86_JCC = ESCAPE | 0x80, /* plus a condition */
};

/* The digits of the groups. */
enum { ALU_ADD, ALU_OR, ALU_ADC, ALU_SBB, ALU_AND, ALU_SUB, ALU_XOR, ALU_CMP };
enum { SHIFT_ROR = 1, SHIFT_SHL = 4, SHIFT_SHR, SHIFT_SAR = 7 };
enum { UNARY_TEST, UNARY_MUL = 4, UNARY_IMUL, UNARY_DIV, UNARY_IDIV };
enum { INDIRECT_CALL = 2, INDIRECT_JMP = 4 };

/* The opcodes of the ALU group that take no constant: from a register to an operand, and back. */
#define X86_ALU_TO(digit) ((unsigned)(digit) << 3 | 1)
#define X86_ALU_FROM(digit) ((unsigned)(digit) << 3 | 3)

enum x86_condition {
    CC_O, CC_NO, CC_B, CC_AE, CC_E, CC_NE, CC_BE, CC_A, CC_S, CC_NS, CC_P, CC_NP, CC_L, CC_GE, CC_LE,
    CC_G,
};
// clang-format on

/* A register, or the memory at base + (index << scale) + offset. An index of RSP is none. */
struct x86_operand {
    bool in_memory;
    unsigned base, index, scale;
    int32_t offset;
};

static inline struct x86_operand x86_direct(unsigned reg)
{
    return (struct x86_operand){false, reg, RSP};
}

static inline struct x86_operand x86_memory(unsigned base, int32_t offset)
{
    return (struct x86_operand){true, base, RSP, 0, offset};
}

static inline struct x86_operand x86_in_window(unsigned index, unsigned scale, int32_t offset)
{
    return (struct x86_operand){true, X86_WINDOW, index, scale, offset};
}

enum {
    X86_SECTIONS = 4
};

struct emitter {
    const uint8_t *address;
    struct code_layout layout;
    struct label stray_return; /* see control.c */

    /* The usual code, and then that of each depth of aside. */
    struct buffer sections[X86_SECTIONS];
    size_t section_starts[X86_SECTIONS];
    unsigned section;

    VEC(struct x86_position {
        unsigned section;
        int32_t offset;
    })
    labels;
    VEC(struct x86_reference {
        struct x86_position end; /* of the four bytes to fill in */
        struct label label;
    })
    references;
    bool failed;
};

/* encoding.c */

void x86_op(struct emitter *e, unsigned opcode, unsigned reg, struct x86_operand operand);
void x86_short_op(struct emitter *e, unsigned opcode, unsigned reg);
void x86_op_to_label(struct emitter *e, unsigned opcode, struct label label);

static inline unsigned x86_on(unsigned opcode, enum x86_condition condition)
{
    return opcode + condition;
}

static inline void x86_jump_if(struct emitter *e, enum x86_condition condition, struct label label)
{
    x86_op_to_label(e, x86_on(X86_JCC, condition), label);
}

/* The constant that ends an instruction. */
void x86_constant(struct emitter *e, uint64_t value, size_t size);

/* One of the ALU group, which may be WIDE, with a constant. */
void x86_alu_constant(struct emitter *e, unsigned digit, struct x86_operand d, uint32_t value);

/* One of the shift group, which may be WIDE. */
void x86_shift(struct emitter *e, unsigned digit, unsigned reg, uint32_t count);

/* spots.c, none of which changes the flags */

/* A spot that is no constant and no high half. */
struct x86_operand x86_spot(struct spot spot);

/* These use `scratch` if the value is not where they need it. */
struct x86_operand x86_readable(struct emitter *e, struct spot spot, unsigned scratch);
unsigned x86_in_register(struct emitter *e, struct spot spot, unsigned scratch);
struct x86_operand x86_readable_float(struct emitter *e, struct spot spot, unsigned scratch);

/* The register to make a result in: its own if it has one, and otherwise RAX. */
unsigned x86_result_register(struct spot d);

void x86_get(struct emitter *e, unsigned reg, struct spot spot);
void x86_put(struct emitter *e, struct spot spot, unsigned reg);
void x86_get_float(struct emitter *e, bool is_double, unsigned xmm, struct x86_operand from);
void x86_put_float(struct emitter *e, bool is_double, struct spot spot, unsigned xmm);

static inline unsigned x86_scalar(bool is_double)
{
    return is_double ? PREFIX_F2 : PREFIX_F3;
}

/* integer.c */

/* Compares, using RAX and RDX, and returns the condition that is set if the comparison holds. */
enum x86_condition x86_compare(struct emitter *e, struct comparison comparison);

#endif
