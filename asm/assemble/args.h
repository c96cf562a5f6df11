/* The operands of an instruction as they are written, before any form is chosen. */
#ifndef PHOBOS_ASSEMBLE_ARGS_H
#define PHOBOS_ASSEMBLE_ARGS_H

#include "source/token.h"

enum arg_kind {
    ARG_GENERAL,
    ARG_FLOAT,
    ARG_NUMBER,
    ARG_LABEL,
    ARG_LABEL_PLUS, /* label+4 */
    ARG_BASE,       /* ($sp) with nothing before it */
    ARG_REAL,
    ARG_OTHER, /* a token that starts no operand */
};

struct arg {
    uint32_t value; /* a register's number, a constant or an offset; linking adds a label to it */
    uint8_t kind;   /* enum arg_kind */
    bool round : 1; /* a label whose low half is known to be zero */
    bool based : 1; /* ends in a register in brackets */
    uint8_t base;
    uint8_t token; /* the index in the line of the first one */
};

enum {
    MOST_ARGS = 3
};

struct args {
    struct arg items[MOST_ARGS + 1];
    uint32_t count; /* stops at one too many */
};

/* Reads the operands after the mnemonic that opens `line`. */
struct args args_read(struct line line);

static inline bool arg_has_label(const struct arg *arg)
{
    return arg->kind == ARG_LABEL || arg->kind == ARG_LABEL_PLUS;
}

static inline bool fits_signed_16(uint32_t value)
{
    return value + 0x8000 <= 0xffff;
}

static inline bool fits_unsigned_16(uint32_t value)
{
    return value <= 0xffff;
}

#endif
