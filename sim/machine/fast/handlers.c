/* A burst by handlers: each unit has one, which ends by calling that of the next op. Compilers turn
 * those calls into jumps; should one not, the length of a burst bounds the stack.
 *
 * A guest's call is a real call, and `jr $ra` returns from it. The processor then predicts where a
 * guest returns to, and runs on from there without waiting for $ra to be loaded. */
#include "machine/fast/units.h"

static HANDLER(handle_checkpoint)
{
    const struct threaded_code *code = machine->threaded;
    if (is_past(deadline, op))
        return run_out_at(machine, deadline, op);
    enum unit unit = code->checkpoints[(op - code->ops) / CHECKPOINT_SPACING];
    return unit_handlers[unit](machine, deadline, op);
}

static HANDLER(handle_unlinked)
{
    threaded_code_link(machine, (size_t)(op - machine->threaded->ops));
    return op->run(machine, deadline, op);
}

/* Goes on at `distance` bytes from `op`, which the last instruction ran into. */
static ALWAYS_INLINE intptr_t jump_by(struct machine *machine, uintptr_t deadline,
                                      const struct op *op, uintptr_t distance)
{
    op = (const struct op *)((uintptr_t)op + distance);
    deadline += distance;
    if (UNLIKELY(is_past(deadline, op)))
        return run_out_at(machine, deadline, op);
    return op->run(machine, deadline, op);
}

static ALWAYS_INLINE intptr_t jump_to(struct machine *machine, uintptr_t deadline,
                                      const struct op *op, uint32_t target)
{
    const struct threaded_code *code = machine->threaded;
    uint32_t index = index_of(code, target);
    if (UNLIKELY(index >= code->count))
        return leave_for(machine, deadline, op, target);
    return jump_by(machine, deadline, op, (uintptr_t)(code->ops + index) - (uintptr_t)op);
}

/* Passes on how a burst ended, or makes the jump of a `jr $ra` that no caller was waiting for. */
static NEVER_INLINE intptr_t finish_return(struct machine *machine, intptr_t slack)
{
    if (slack <= BURST_RAN_OUT)
        return slack;
    const struct op *op = machine->returner;
    return jump_to(machine, (uintptr_t)op + (uintptr_t)slack, op, machine->reg[REG_RA]);
}

static ALWAYS_INLINE intptr_t jump(const struct cursor *at, enum flow flow, uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    return flow == FLOW_LABEL ? jump_by(machine, deadline, at->op, label_distance(at->last))
                              : jump_to(machine, deadline, at->op, at->cpu.target);
}

/* Ends a handler by going where `flow` says. */
static ALWAYS_INLINE intptr_t follow(const struct cursor *at, enum flow flow, uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    const struct op *op = at->op;
    uint8_t source = at->last.s; /* read first, or GCC keeps the cursor in memory */
    if (UNLIKELY(flow == FLOW_STOP))
        return give_up_at(machine, deadline, op);
    if (flow == FLOW_NEXT)
        return op->run(machine, deadline, op);
    if (at->insn == INSN_JR && source == REG_RA) {
        machine->returner = op;
        return (intptr_t)(deadline - (uintptr_t)op);
    }
    if (at->insn != INSN_JAL && at->insn != INSN_JALR)
        return jump(at, flow, deadline);

    /* The callee runs within this call. If it returns to the next op, it is not looked up. */
    intptr_t slack = jump(at, flow, deadline);
    if (UNLIKELY(slack < 0 || machine->reg[REG_RA] != at->cpu.link))
        return finish_return(machine, slack);
    return op->run(machine, (uintptr_t)op + (uintptr_t)slack, op);
}

#define UNIT_HANDLER(name, ...)             \
    static HANDLER(handle_##name)           \
    {                                       \
        struct cursor at = {{machine}, op}; \
        enum flow flow = run_##name(&at);   \
        return follow(&at, flow, deadline); \
    }
#define INSN UNIT_HANDLER
#include "isa/instructions.def"
#undef INSN
IDIOMS(UNIT_HANDLER)

/* Ends the handler of a branch that has a delay slot. */
static ALWAYS_INLINE intptr_t follow_to_slot(const struct cursor *at, enum flow flow,
                                             uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    const struct op *slot = at->op + 1;
    if (UNLIKELY(flow == FLOW_STOP))
        return give_up_at(machine, deadline, at->op);
    if (flow == FLOW_SKIP)
        return jump_by(machine, deadline, slot, sizeof *slot);
    if (flow == FLOW_NEXT)
        return slot->run(machine, deadline, slot);
    const struct threaded_code *code = machine->threaded;
    machine->now.delayed_target = flow == FLOW_LABEL ? at->cpu.label : at->cpu.target;
    return unit_handlers[code->slots[at->op - code->ops]](machine, deadline, slot);
}

/* Ends the handler of the delay slot of a branch that was taken. */
static ALWAYS_INLINE intptr_t follow_from_slot(const struct cursor *at, enum flow flow,
                                               uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    if (LIKELY(flow != FLOW_STOP))
        return jump_to(machine, deadline, at->op + 1, machine->now.delayed_target);
    machine->now.in_delay_slot = true;
    return give_up_at(machine, deadline, at->op);
}

#define INSN(id, mnemonic, registers, mask, match, flags, description)               \
    static HANDLER(handle_delayed_##id)                                              \
    {                                                                                \
        struct cursor at = {{machine}, op};                                          \
        struct operands operands = begin(&at, ANY, ANY, ANY);                        \
        at.cpu.link += 4;                                                            \
        enum flow flow = do_##id(&at.cpu, operands);                                 \
        return (flags) & (BRANCHES | JUMPS) ? follow_to_slot(&at, flow, deadline)    \
                                            : follow_from_slot(&at, flow, deadline); \
    }
#include "isa/instructions.def"
#undef INSN

#define UNIT_ROW(name, ...) [UNIT_##name] = handle_##name,
#define DELAYED_ROW(id, ...) [UNIT_DELAYED + (int)INSN_##id] = handle_delayed_##id,
handler *const unit_handlers[UNIT_COUNT] = {[UNIT_UNDEFINED] = give_up_at,
                                            [UNIT_UNLINKED] = handle_unlinked,
                                            [UNIT_CHECKPOINT] = handle_checkpoint,
#define INSN(id, ...) UNIT_ROW(id, ) DELAYED_ROW(id, )
#include "isa/instructions.def"
#undef INSN
                                            IDIOMS(UNIT_ROW)};

intptr_t burst_by_handlers(struct machine *machine, uintptr_t deadline, const struct op *op)
{
    intptr_t end = op->run(machine, deadline, op);
    while (end > BURST_RAN_OUT)
        end = finish_return(machine, end);
    return end;
}
