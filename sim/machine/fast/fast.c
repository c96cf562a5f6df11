/* Entering and leaving the fast loop. */
#include "machine/fast/units.h"

/* Even with every call nested, a burst fits easily on the stack. */
enum {
    BURST_STEPS = 8192
};

NEVER_INLINE intptr_t leave_for(struct machine *machine, uintptr_t deadline, const struct op *op,
                                uint32_t pc)
{
    intptr_t unused_steps = (intptr_t)(deadline - (uintptr_t)op) / (intptr_t)sizeof *op;
    machine->now.steps -= (uint64_t)unused_steps;
    machine->now.pc = pc;
    machine->departure = address_of(machine, (uintptr_t)op) - 4;
    return BURST_GAVE_UP;
}

NEVER_INLINE intptr_t give_up_at(struct machine *machine, uintptr_t deadline, const struct op *op)
{
    return leave_for(machine, deadline, op, address_of(machine, (uintptr_t)op));
}

NEVER_INLINE intptr_t run_out_at(struct machine *machine, uintptr_t deadline, const struct op *op)
{
    give_up_at(machine, deadline, op);
    return BURST_RAN_OUT;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

bool fast_run(struct machine *machine, uint64_t wanted_step, uint64_t last_step)
{
    const struct threaded_code *code = machine->threaded;
    struct progress *now = &machine->now;
    uint64_t overrun = least(code->count, CHECKPOINT_SPACING);
    while (now->steps < wanted_step) {
        uint32_t index = index_of(code, now->pc);
        if (index >= code->count || last_step - now->steps < overrun)
            return false;
        uint64_t steps = least(last_step - now->steps - overrun, BURST_STEPS);
        steps = least(steps, wanted_step - now->steps - 1);
        now->steps += steps; /* leaving takes back those not used */
        const struct op *op = code->ops + index;
        uintptr_t deadline = (uintptr_t)op + (uintptr_t)steps * sizeof *op;
        intptr_t end = TAIL_CALLS_JUMP ? burst_by_handlers(machine, deadline, op)
                                       : burst_by_switch(machine, deadline, op);
        if (end == BURST_GAVE_UP)
            return false;
    }
    return true;
}
