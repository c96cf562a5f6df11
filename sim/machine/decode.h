/* An instruction taken apart once, so that running it needs no bit fields. */
#ifndef PHOBOS_MACHINE_DECODE_H
#define PHOBOS_MACHINE_DECODE_H

#include "isa/isa.h"
#include "program/program.h"

/* The operands by their role. Registers are `enum reg`. */
struct operands {
    uint8_t s;    /* the first register read, or the base of an address */
    uint8_t d;    /* the register written; REG_NONE for $zero, so that no write needs a test */
    uint8_t u;    /* a third register read, a second constant, or a condition flag as a mask */
    uint8_t t;    /* the second register read */
    uint32_t imm; /* the constant, or the address of the label */
};

struct decoded {
    uint32_t address, word;
    struct operands operands;
    struct reg_use use;
    uint16_t flags; /* enum insn_flag */
    uint8_t insn;   /* enum insn; INSN_UNDEFINED if this machine cannot run the word */
    bool valid;
};

/* Decodes the word at `address`. Only a compiled program has what its dialect lacks.
 */
struct decoded decode(const struct program *program, uint32_t word, uint32_t address);

/* Whether `word` names an odd register for a double, which makes it undefined. */
bool decode_has_odd_double(uint32_t word);

#endif
