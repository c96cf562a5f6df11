/* A program that goes round without changing anything, such as one whose handler returns to the
 * instruction that faulted, need not be run to learn where it will be. */
#include "machine/loops.h"

enum {
    LONGEST_ROUND = 64 /* steps */
};

static bool exceptions_are_watched(const struct machine *machine)
{
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        if (observer->exception)
            return true;
    }
    return machine->environment.fault;
}

/* Whether the next step changes nothing but registers, pc and what `effects` counts. */
static bool next_step_is_quiet(struct machine *machine)
{
    const struct decoded *insn = machine_fetch(machine, machine->now.pc);
    return insn && insn->insn != INSN_SYSCALL && !(insn->flags & LINKS) && !machine->now.interrupt;
}

enum stop idle_run(struct machine *machine)
{
    struct progress *now = &machine->now;
    const struct progress start = *now;
    uint64_t effects = machine->effects, depth = calls_depth(&machine->calls);
    uint32_t reg[REG_COUNT];
    memcpy(reg, machine->reg, sizeof reg);
    if (start.in_delay_slot || exceptions_are_watched(machine))
        return STOP_NONE;

    do {
        if (now->steps >= machine->pause_step || now->steps - start.steps == LONGEST_ROUND ||
            !next_step_is_quiet(machine))
            return STOP_NONE;
        enum stop stop = observed_run(machine, now->steps + 1);
        if (stop || machine->effects != effects || calls_depth(&machine->calls) != depth)
            return stop;
    } while (now->pc != start.pc || now->in_delay_slot ||
             memcmp(reg, machine->reg, sizeof reg) != 0);

    uint64_t round = now->steps - start.steps;
    uint64_t rounds = (machine->pause_step - now->steps) / round;
    now->steps += rounds * round;
    now->steps_outside_text += rounds * (now->steps_outside_text - start.steps_outside_text);
    return STOP_NONE;
}
