/* What each directive does, apart from those that source/ deals with. */
#ifndef PHOBOS_ASSEMBLE_DIRECTIVES_H
#define PHOBOS_ASSEMBLE_DIRECTIVES_H

#include "assemble/assembler.h"

/* Assembles a line that opens with a directive. */
void assemble_directive(struct assembler *as, struct line line);

/* For such a line with a bad token: does only what keeps later lines free of false errors. */
void salvage_directive(struct assembler *as, struct line line);

/* The index of a directive's first operand that may be an expression, or the end of the line. */
size_t directive_first_value(struct line line);

#endif
