/* What the rules of expand.h are written with. MARS's are in expand.c, and the further ones of SPIM
 * and mipsy in files of their own. */
#ifndef PHOBOS_ASSEMBLE_EMIT_H
#define PHOBOS_ASSEMBLE_EMIT_H

#include "assemble/expand.h"

/* Appends one instruction, with its fields in source order. */
static inline void emit(struct expander *out, enum insn insn, uint32_t a, uint32_t b, uint32_t c)
{
    out->words[out->count++] = isa_encode(insn, (uint32_t[MAX_OPERANDS]){a, b, c});
}

static inline uint32_t operand(const struct expander *out, size_t index)
{
    return out->args->items[index].value;
}

static inline const struct arg *last_arg(const struct expander *out)
{
    return &out->args->items[out->args->count - 1];
}

/* The second register of a pair. If there is none, that is the expansion's problem. */
uint32_t emit_next_register(struct expander *out, uint32_t reg);

/* Loads a constant or a label's address into `reg`, and returns that. It leaves out a half that is
 * known to be zero. */
uint32_t emit_by_halves(struct expander *out, uint32_t reg, const struct arg *arg);

/* The register that holds an operand: its own, or $at once a constant is loaded there. */
uint32_t emit_in_register(struct expander *out, const struct arg *arg);

/* A branch to the label in the last operand. */
void emit_branch(struct expander *out, enum insn insn, uint32_t rs, uint32_t rt);

#endif
