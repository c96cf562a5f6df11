/* Entering and leaving the fast loop. */
#include "machine/fast/units.h"

/* Even with every call nested, a burst fits easily on the stack. */
enum {
    BURST_STEPS = CALLS_ARE_CHEAP ? 8192 : 256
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

NEVER_INLINE intptr_t finish_return(struct machine *machine, intptr_t slack)
{
    if (slack <= BURST_RAN_OUT)
        return slack;
    const struct op *op = machine->returner;
    return jump_to(machine, (uintptr_t)op + (uintptr_t)slack, op, machine->reg[REG_RA]);
}

HANDLER(handle_give_up)
{
    return leave_for(machine, deadline, op, address_of(machine, (uintptr_t)op));
}

HANDLER(handle_deadline)
{
    handle_give_up(machine, deadline, op);
    return BURST_RAN_OUT;
}

HANDLER(handle_checkpoint)
{
    const struct threaded_code *code = machine->threaded;
    if ((intptr_t)(deadline - (uintptr_t)op) < 0)
        return handle_deadline(machine, deadline, op);
    return code->checkpoints[(op - code->ops) / CHECKPOINT_SPACING](machine, deadline, op);
}

HANDLER(handle_unlinked)
{
    threaded_code_link(machine, (size_t)(op - machine->threaded->ops));
    return op->run(machine, deadline, op);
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
        uint32_t index = rotate_right(now->pc - code->first, 2);
        if (index >= code->count || last_step - now->steps < overrun)
            return false;
        uint64_t steps = least(last_step - now->steps - overrun, BURST_STEPS);
        steps = least(steps, wanted_step - now->steps - 1);
        now->steps += steps; /* leaving takes back those not used */
        const struct op *op = code->ops + index;
        intptr_t end = op->run(machine, (uintptr_t)op + (uintptr_t)steps * sizeof *op, op);
        while (end > BURST_RAN_OUT)
            end = finish_return(machine, end);
        if (end == BURST_GAVE_UP)
            return false;
    }
    return true;
}
