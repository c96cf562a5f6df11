/* The machine instructions: their table, encoding, decoding and use of registers. */
#ifndef PHOBOS_ISA_ISA_H
#define PHOBOS_ISA_ISA_H

#include "isa/registers.h"
#include "support/buffer.h"

enum operand_type {
    TYPE_GENERAL,
    TYPE_SINGLE,
    TYPE_DOUBLE,
    TYPE_COPROCESSOR0,
    TYPE_FCSR,
    TYPE_FLAG,
    TYPE_UNSIGNED,
    TYPE_SIGNED,
    TYPE_LABEL,
};

enum operand_use {
    READ = 1 << 0,
    WRITTEN = 1 << 1,
    OPTIONAL = 1 << 2,
    BRACKETED = 1 << 3, /* written in parentheses straight after the operand before it */
    HIGH_HALF = 1 << 4,
};

enum operand {
    NO_OPERAND,
#define OPERAND(id, ...) OPERAND_##id,
#include "isa/operands.def"
#undef OPERAND
    OPERAND_COUNT
};

struct operand_info {
    const char *name; /* as descriptions call it */
    enum operand_type type;
    uint8_t shift, bits;
    uint8_t use; /* enum operand_use */
};

enum insn_flag {
    LOADS = 1 << 0,
    STORES = 1 << 1,
    BRANCHES = 1 << 2,    /* conditionally, to a BRANCH operand */
    JUMPS = 1 << 3,       /* always */
    LINKS = 1 << 4,       /* is a call */
    ANNULS = 1 << 5,      /* skips its delay slot when not taken */
    MAY_TRAP = 1 << 6,    /* for a reason other than an address */
    CONDITIONAL = 1 << 7, /* may leave its destination as it was */
    READS_HI = 1 << 8,
    READS_LO = 1 << 9,
    WRITES_HI = 1 << 10,
    WRITES_LO = 1 << 11,
    NOT_IN_MARS = 1 << 12, /* only compiled programs have it, and the dialects named beside it */
    BUT_IN_SPIM = 1 << 13,
    BUT_IN_MIPSY = 1 << 14,
    WRITES_HI_LO = WRITES_HI | WRITES_LO,
    ACCUMULATES = READS_HI | READS_LO | WRITES_HI_LO,
};

enum insn {
#define INSN(id, ...) INSN_##id,
#include "isa/instructions.def"
#undef INSN
    INSN_COUNT,
    INSN_UNDEFINED = INSN_COUNT,
};

enum {
    MAX_OPERANDS = 4
};

struct insn_info {
    const char *mnemonic;
    uint8_t operands[MAX_OPERANDS]; /* enum operand, in source order, then NO_OPERAND */
    uint32_t mask, match;
    unsigned flags; /* enum insn_flag */
    const char *description;
};

extern const struct operand_info isa_operands[OPERAND_COUNT];

/* Has a row for INSN_UNDEFINED too, with no operands and no flags. */
extern const struct insn_info isa_insns[INSN_COUNT + 1];

/* The instruction that `word` holds, or INSN_UNDEFINED. */
enum insn isa_decode(uint32_t word);

/* Builds a word from one field value per operand, each cut to its width. */
uint32_t isa_encode(enum insn insn, const uint32_t fields[]);

/* The bits of one operand, sign-extended if it is signed or a branch offset. */
uint32_t isa_field(enum operand operand, uint32_t word);

/* The register that an operand names (of a double, the low half), or REG_NONE. */
enum reg isa_operand_reg(enum operand operand, uint32_t word);

/* Where the branch or jump `word` at `address` leads. False if it has no label operand. */
bool isa_target(uint32_t word, uint32_t address, uint32_t *target);

/* The registers that one word reads and writes, in operand order; a double counts as two.
 * $zero is left out, and so are the registers of a syscall, which depend on the service. */
struct reg_use {
    uint8_t reads[6], writes[4]; /* enum reg */
    uint8_t read_count, write_count;
};

struct reg_use isa_reg_use(uint32_t word);

/* Appends `word` as source code, such as "lw $t0, 4($sp)". A label operand shows as `target`, and
 * an undefined word as a .word directive. */
void isa_disassemble(struct buffer *out, uint32_t word, uint32_t target);

#endif
