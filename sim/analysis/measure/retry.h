/* A syscall that has to wait is interrupted and tried again, and observers see each try. A replay
 * does not wait, so a measure must count only the first. */
#ifndef PHOBOS_ANALYSIS_MEASURE_RETRY_H
#define PHOBOS_ANALYSIS_MEASURE_RETRY_H

#include "machine/machine.h"

/* Call before each instruction. `*syscall_step` starts at 0, and is kept as the step of the latest
 * syscall, counted from 1. */
static inline bool is_retried_syscall(uint64_t *syscall_step, const struct machine *machine,
                                      const struct decoded *insn)
{
    if (insn->insn != INSN_SYSCALL)
        return false;
    bool retried = *syscall_step == machine->now.steps + 1;
    *syscall_step = machine->now.steps + 1;
    return retried;
}

#endif
