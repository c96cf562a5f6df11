/* Instructions: choosing a form, encoding it and placing the words. */
#ifndef PHOBOS_ASSEMBLE_INSTRUCTION_H
#define PHOBOS_ASSEMBLE_INSTRUCTION_H

#include "assemble/assembler.h"
#include "assemble/expand.h"

/* Assembles a line that opens with a mnemonic, which has these forms. */
void assemble_instruction(struct assembler *as, struct line line, const struct forms *forms);

/* Encodes a form for `address` into `out`. */
void instruction_encode(const struct assembler *as, const struct form *form,
                        const struct args *args, uint32_t address, struct expander *out);

#endif
