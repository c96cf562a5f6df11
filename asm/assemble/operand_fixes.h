/* Cures for what follows a mnemonic or a directive. Each function offers a fix if the part to be
 * changed is written on the line itself, and takes NULL for `to`. */
#ifndef PHOBOS_ASSEMBLE_OPERAND_FIXES_H
#define PHOBOS_ASSEMBLE_OPERAND_FIXES_H

#include "assemble/assembler.h"

/* The sign at `index` takes a number from a label. */
void operand_fix_offset(struct assembler *as, struct diagnostic *to, struct line line,
                        size_t index);

/* The sign at `index` does not touch its number. */
void operand_fix_sign(struct assembler *as, struct diagnostic *to, struct line line, size_t index);

/* The signed integer at `index` touches the one before it. */
void operand_fix_sum(struct assembler *as, struct diagnostic *to, struct line line, size_t index);

/* The operands are right for `form`, which is another mnemonic's. */
void operand_fix_mnemonic(struct assembler *as, struct diagnostic *to, struct line line,
                          const struct form *form);

/* The first operand is needed twice. */
void operand_fix_repeat(struct assembler *as, struct diagnostic *to, struct line line);

/* The two operands go the other way round. */
void operand_fix_order(struct assembler *as, struct diagnostic *to, struct line line,
                       const struct args *args);

/* `arg` is not the kind of thing that its slot takes. */
void operand_fix_kind(struct assembler *as, struct diagnostic *to, struct line line, enum slot slot,
                      const struct arg *arg);

/* The operands from `extra` on are too many. */
void operand_fix_extra(struct assembler *as, struct diagnostic *to, struct line line,
                       const struct arg *extra);

/* The token at `index` is no value of the current type. */
void operand_fix_value(struct assembler *as, struct diagnostic *to, struct line line, size_t index);

#endif
