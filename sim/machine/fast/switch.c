/* A burst by a switch, for builds in which every call nests. In WebAssembly that takes under half
 * the time of handlers. */
#include "machine/fast/units.h"

/* Runs a branch that has a delay slot, or that slot, and leaves the cursor on it. */
static enum flow run_delayed(struct cursor *at, uint32_t unit)
{
    struct operands operands = begin(at, ANY, ANY, ANY);
    at->cpu.link += 4;
    switch (unit - UNIT_DELAYED) {
#define INSN(id, ...) \
    case INSN_##id:   \
        return do_##id(&at->cpu, operands);
#include "isa/instructions.def"
#undef INSN
    default:
        return FLOW_STOP;
    }
}

/* Runs such a branch and, if it is taken, its slot. */
static enum flow run_with_slot(struct cursor *at, uint32_t unit)
{
    struct machine *machine = at->cpu.machine;
    const struct threaded_code *code = machine->threaded;
    uint32_t slot_unit = code->slots[at->op - code->ops];
    enum flow flow = run_delayed(at, unit);
    if (flow == FLOW_STOP)
        return flow;
    at->op++;
    if (flow == FLOW_NEXT)
        return flow;
    if (flow == FLOW_SKIP) {
        at->cpu.target = at->cpu.link;
        return FLOW_NOW;
    }

    machine->now.delayed_target = flow == FLOW_LABEL ? at->cpu.label : at->cpu.target;
    if (run_delayed(at, slot_unit) == FLOW_STOP) {
        machine->now.in_delay_slot = true;
        return FLOW_STOP;
    }
    at->op++;
    at->cpu.target = machine->now.delayed_target;
    return FLOW_NOW;
}

intptr_t burst_by_switch(struct machine *machine, uintptr_t deadline, const struct op *op)
{
    const struct threaded_code *code = machine->threaded;
    uint32_t unit = op->unit;
    for (;;) {
        struct cursor at = {{machine}, op};
        enum flow flow;
        switch (unit) {
#define INSN(name, ...)         \
    case UNIT_##name:           \
        flow = run_##name(&at); \
        break;
#include "isa/instructions.def"
            IDIOMS(INSN)
#undef INSN
        case UNIT_UNDEFINED:
            return give_up_at(machine, deadline, op);
        case UNIT_UNLINKED:
            threaded_code_link(machine, (size_t)(op - code->ops));
            unit = op->unit;
            continue;
        case UNIT_CHECKPOINT:
            if (is_past(deadline, op))
                return run_out_at(machine, deadline, op);
            unit = code->checkpoints[(op - code->ops) / CHECKPOINT_SPACING];
            continue;
        default: {
            struct cursor copy = at; /* or the cursor would live in memory for every unit */
            flow = run_with_slot(&copy, unit);
            at = copy;
        }
        }

        op = at.op;
        if (UNLIKELY(flow == FLOW_STOP))
            return give_up_at(machine, deadline, op);
        if (flow != FLOW_NEXT) {
            uintptr_t distance = label_distance(at.last);
            if (flow != FLOW_LABEL) {
                uint32_t index = index_of(code, at.cpu.target);
                if (UNLIKELY(index >= code->count))
                    return leave_for(machine, deadline, op, at.cpu.target);
                distance = (uintptr_t)(code->ops + index) - (uintptr_t)op;
            }
            op = (const struct op *)((uintptr_t)op + distance);
            deadline += distance;
            if (UNLIKELY(is_past(deadline, op)))
                return run_out_at(machine, deadline, op);
        }
        unit = op->unit;
    }
}
