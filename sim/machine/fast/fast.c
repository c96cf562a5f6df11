/* Entering and leaving the fast loop. */
#include "machine/fast/units.h"

/* Even with every call nested, a burst fits easily on the stack. */
enum {
    BURST_STEPS = CALLS_ARE_CHEAP ? 8192 : 256
};

NEVER_INLINE bool leave_for(struct machine *machine, const struct op *op, uintptr_t deadline,
                            uint32_t pc)
{
    intptr_t unused_steps = (intptr_t)(deadline - (uintptr_t)op) / (intptr_t)sizeof *op;
    machine->now.steps -= (uint64_t)unused_steps;
    machine->now.pc = pc;
    machine->departure = address_of(machine, (uintptr_t)op) - 4;
    return false;
}

HANDLER(handle_give_up)
{
    return leave_for(machine, op, deadline, address_of(machine, (uintptr_t)op));
}

HANDLER(handle_deadline)
{
    handle_give_up(machine, op, deadline);
    return true;
}

HANDLER(handle_checkpoint)
{
    const struct threaded_code *code = machine->threaded;
    if ((intptr_t)(deadline - (uintptr_t)op) < 0)
        return handle_deadline(machine, op, deadline);
    return code->checkpoints[(op - code->ops) / CHECKPOINT_SPACING](machine, op, deadline);
}

HANDLER(handle_unlinked)
{
    threaded_code_link(machine, (size_t)(op - machine->threaded->ops));
    return op->run(machine, op, deadline);
}

void fast_run(struct machine *machine, uint64_t wanted_step, uint64_t last_step)
{
    struct threaded_code *code = machine->threaded;
    if (code->keeps_calls != machine->calls.kept) {
        code->keeps_calls = machine->calls.kept;
        threaded_code_forget_all(code);
    }
    struct progress *now = &machine->now;
    uint32_t overrun = code->count < CHECKPOINT_SPACING ? code->count : CHECKPOINT_SPACING;
    for (bool more = true; more && now->steps < wanted_step;) {
        uint32_t index = rotate_right(now->pc - code->first, 2);
        if (index >= code->count || last_step - now->steps < overrun)
            return;
        uint64_t steps = last_step - now->steps - overrun;
        steps = steps < BURST_STEPS ? steps : BURST_STEPS;
        now->steps += steps; /* leaving takes back those not used */
        const struct op *op = code->ops + index;
        more = op->run(machine, op, (uintptr_t)op + (uintptr_t)steps * sizeof *op);
    }
}
