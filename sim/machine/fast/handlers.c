/* The handler of each unit, and those for delay slots. */
#include "machine/fast/units.h"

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

#define UNIT_ROW(name, ...) [UNIT_##name] = handle_##name,
handler *const unit_handlers[UNIT_COUNT] = {
#define INSN UNIT_ROW
#include "isa/instructions.def"
#undef INSN
    IDIOMS(UNIT_ROW)};

/* Ends the handler of a branch that has a delay slot. */
static ALWAYS_INLINE intptr_t follow_to_slot(const struct cursor *at, enum flow flow,
                                             uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    const struct op *slot = at->op + 1;
    if (UNLIKELY(flow == FLOW_STOP))
        return handle_give_up(machine, deadline, at->op);
    if (flow == FLOW_SKIP)
        return jump_by(machine, deadline, slot, sizeof *slot);
    if (flow == FLOW_NEXT)
        return slot->run(machine, deadline, slot);
    const struct threaded_code *code = machine->threaded;
    machine->now.delayed_target = flow == FLOW_LABEL ? at->cpu.label : at->cpu.target;
    return code->slots[at->op - code->ops](machine, deadline, slot);
}

/* Ends the handler of the delay slot of a branch that was taken. */
static ALWAYS_INLINE intptr_t follow_from_slot(const struct cursor *at, enum flow flow,
                                               uintptr_t deadline)
{
    struct machine *machine = at->cpu.machine;
    if (LIKELY(flow != FLOW_STOP))
        return jump_to(machine, deadline, at->op + 1, machine->now.delayed_target);
    machine->now.in_delay_slot = true;
    return handle_give_up(machine, deadline, at->op);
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

handler *const delayed_handlers[INSN_COUNT] = {
#define INSN(id, ...) handle_delayed_##id,
#include "isa/instructions.def"
#undef INSN
};
