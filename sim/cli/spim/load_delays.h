/* spim's -delayed_loads makes a load's result arrive an instruction late. phobos has no such mode,
 * but only a program that uses the register in that time could tell. */
#ifndef PHOBOS_CLI_SPIM_LOAD_DELAYS_H
#define PHOBOS_CLI_SPIM_LOAD_DELAYS_H

#include "program/program.h"

/* The first statement with a load whose register the next instruction may read, or NULL. */
const struct statement *load_delays_find_hazard(const struct program *program);

#endif
