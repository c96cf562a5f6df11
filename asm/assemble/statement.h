/* The pass over a module's lines, which decides what each one is. */
#ifndef PHOBOS_ASSEMBLE_STATEMENT_H
#define PHOBOS_ASSEMBLE_STATEMENT_H

#include "assemble/assembler.h"

/* Assembles a module that has been preprocessed, placing it after those before it. */
void assemble_module(struct assembler *as, struct module *module);

#endif
