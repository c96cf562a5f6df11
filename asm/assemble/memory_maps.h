/* Finds the memory map that a program was written for, by trying the others. */
#ifndef PHOBOS_ASSEMBLE_MEMORY_MAPS_H
#define PHOBOS_ASSEMBLE_MEMORY_MAPS_H

#include "assemble/attempt.h"

/* If the attempt's `messages` say that code or data is misplaced, adds to the first of them the
 * maps under which none is. No file is read again. */
void memory_maps_suggest(const struct attempt *attempt, struct diagnostics *messages);

#endif
