/* Whether a branch, a conditional move or a division will act. Its effects cannot tell: a branch
 * may lead to the next instruction, and a move may write the value that was there. */
#ifndef PHOBOS_ANALYSIS_MEASURE_CONDITION_H
#define PHOBOS_ANALYSIS_MEASURE_CONDITION_H

#include "machine/machine.h"

/* Call before `insn` runs. True for an instruction that has no condition. */
bool condition_holds(const struct machine *machine, const struct decoded *insn);

#endif
