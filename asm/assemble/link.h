/* The end of an assembly: labels get their addresses, and the Program is completed. */
#ifndef PHOBOS_ASSEMBLE_LINK_H
#define PHOBOS_ASSEMBLE_LINK_H

#include "assemble/assembler.h"

/* Leaves a finished Program, even if the assembly was stopped. */
void link_program(struct assembler *as);

#endif
