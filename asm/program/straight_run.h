/* Where a straight run of code ends, judged from its words without running them. */
#ifndef PHOBOS_PROGRAM_STRAIGHT_RUN_H
#define PHOBOS_PROGRAM_STRAIGHT_RUN_H

#include <stdbool.h>
#include <stdint.h>

/* Whether it is a jump that does not link, or a branch that is always taken. */
bool straight_run_leaves(uint32_t word);

/* Whether it is a syscall that exits. Give it the words of a run in turn: `*exiting`, false at the
 * start, says that $v0 names an exit service. */
bool straight_run_exits(uint32_t word, bool *exiting);

#endif
