/* Instructions: choosing a form, encoding it and placing the words. */
#ifndef PHOBOS_ASSEMBLE_INSTRUCTION_H
#define PHOBOS_ASSEMBLE_INSTRUCTION_H

#include "assemble/assembler.h"
#include "assemble/expand.h"

/* Assembles a line that opens with a mnemonic, which has these forms. */
void assemble_instruction(struct assembler *as, struct line line, const struct forms *forms);

/* Whether `form` is a pseudo-instruction that the options refuse. */
bool instruction_is_switched_off(const struct assembler *as, const struct form *form);

/* Encodes a form for `address` into `out`. */
void instruction_encode(const struct assembler *as, const struct form *form,
                        const struct args *args, uint32_t address, struct expander *out);

#endif
