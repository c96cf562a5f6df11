/* The observed loop: one instruction at a time, with exceptions, delay slots and observers. */
#include "machine/float_semantics.h"
#include "machine/loops.h"

enum {
    CAUSE_CODE_SHIFT = 2,
    CAUSE_CLEARED = 0x37c, /* the code, and the interrupts of the keyboard and the display */
};

uint32_t machine_exception_code(const struct machine *machine)
{
    const struct fault *fault = &machine->now.fault;
    if (fault->trap == TRAP_BAD_ADDRESS && machine->program->dialect->bus_errors)
        return 7;
    switch (fault->trap) {
    case TRAP_MISALIGNED:
    case TRAP_BAD_ADDRESS:
    case TRAP_BAD_JUMP:
        return fault->store ? 5 : 4;
    case TRAP_SYSCALL:
        return 8;
    case TRAP_BREAK:
        return 9;
    case TRAP_UNDEFINED:
    case TRAP_ODD_REGISTER:
        return 10;
    case TRAP_OVERFLOW:
        return 12;
    case TRAP_CONDITION:
        return 13;
    case TRAP_INTERRUPT:
        break;
    }
    return 0;
}

/* Enters the handler for the machine's fault; STOP_FAULT if there is none. */
static enum stop raise_exception(struct machine *machine, uint32_t cause_bit)
{
    const struct fault *fault = &machine->now.fault;
    uint32_t *reg = machine->reg;
    const struct dialect *dialect = machine->program->dialect;
    reg[REG_CAUSE] &= ~(CAUSE_CLEARED | dialect->keyboard_cause | dialect->display_cause);
    reg[REG_CAUSE] |= machine_exception_code(machine) << CAUSE_CODE_SHIFT | cause_bit;
    reg[REG_STATUS] |= STATUS_IN_HANDLER;
    reg[REG_EPC] = fault->pc;
    if (fault->trap == TRAP_MISALIGNED || fault->trap == TRAP_BAD_ADDRESS)
        reg[REG_VADDR] = fault->address;
    if (machine->now.ended || !machine_has_handler(machine))
        return machine->now.ended = STOP_FAULT;

    machine_jump(machine, machine->program->map.handler);
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        if (observer->exception)
            observer->exception(observer, machine);
    }
    return STOP_NONE;
}

static enum stop take_interrupt(struct machine *machine)
{
    uint32_t cause_bit = machine->now.interrupt;
    machine->now.interrupt = 0;
    machine->now.steps++;
    machine->now.steps_outside_text++;
    machine_trap(machine, TRAP_INTERRUPT);
    return raise_exception(machine, cause_bit);
}

/* There is no instruction at pc. */
static enum stop leave_code(struct machine *machine)
{
    const struct environment *environment = &machine->environment;
    if (machine->program->entry_link && machine->now.pc == machine->program->entry_link)
        return STOP_EXIT;
    if (machine_is_runnable(machine, machine->now.pc))
        return STOP_END_OF_CODE;
    if (!environment->call_next || !environment->call_next(environment->context))
        return machine_trap(machine, TRAP_BAD_JUMP);
    machine->now.steps++;
    machine->now.steps_outside_text++;
    for (struct observer *observer = machine->observers; observer; observer = observer->next) {
        if (observer->called)
            observer->called(observer, machine);
    }
    return STOP_NONE;
}

static ALWAYS_INLINE enum flow execute(struct cpu *cpu, const struct decoded *insn)
{
    switch (insn->insn) {
#define INSN(id, ...) \
    case INSN_##id:   \
        return do_##id(cpu, insn->operands);
#include "isa/instructions.def"
#undef INSN
    default:
        return trap(cpu, decode_has_odd_double(insn->word) ? TRAP_ODD_REGISTER : TRAP_UNDEFINED);
    }
}

static ALWAYS_INLINE enum stop step(struct machine *machine, struct observer *observers)
{
    struct progress *now = &machine->now;
    if (UNLIKELY(now->interrupt) && !now->in_delay_slot)
        return take_interrupt(machine);

    uint32_t pc = now->pc;
    const struct decoded *cached = &machine->decoded[pc / 4 & machine->decoded_mask];
    if (UNLIKELY(!cached->valid || cached->address != pc))
        cached = machine_fetch(machine, pc);
    if (UNLIKELY(!cached))
        return leave_code(machine);
    const struct decoded copy = *cached, *insn = &copy; /* an observer may fetch another */

    for (struct observer *observer = observers; observer; observer = observer->next) {
        if (observer->before && !machine->resuming)
            observer->before(observer, machine, insn);
    }
    struct cpu cpu = cpu_at(machine, insn, true);
    enum flow flow = execute(&cpu, insn);
    if (UNLIKELY(cpu.stop == STOP_FAULT) && machine->environment.fault)
        cpu.stop = machine->environment.fault(machine->environment.context);
    if (UNLIKELY(stop_is_refusal(cpu.stop)))
        return cpu.stop;
    now->steps++;
    if (UNLIKELY(!range_has(machine->program->map.regions[REGION_TEXT], pc)))
        now->steps_outside_text++;
    if (UNLIKELY(flow == FLOW_STOP))
        return cpu.stop == STOP_FAULT ? raise_exception(machine, 0) : (now->ended = cpu.stop);

    cpu_advance(machine, flow, cpu.target);
    for (struct observer *observer = observers; observer; observer = observer->next) {
        if (observer->after)
            observer->after(observer, machine, insn);
    }
    return STOP_NONE;
}

static ALWAYS_INLINE enum stop stop_at_breakpoint(const struct machine *machine)
{
    if (machine->breakpoints.count == 0 || !machine_has_breakpoint(machine, machine->now.pc))
        return STOP_NONE;
    return machine->requested ? machine->requested : STOP_BREAKPOINT;
}

enum stop observed_run(struct machine *machine, uint64_t last_step)
{
    const struct progress *now = &machine->now;
    struct observer *observers = machine->observers, *runner = machine->runner;
    while (observers && !observers->before && !observers->after)
        observers = observers->next;
    if (runner && last_step < machine->pause_step)
        machine->pause_step = last_step;

    enum stop stop = STOP_NONE;
    while (!stop && now->steps < last_step && now->steps < machine->pause_step) {
        if (runner && !machine->resuming && !now->interrupt) {
            uint64_t start = now->steps;
            runner->run(runner, machine);
            if (now->steps != start)
                stop = stop_at_breakpoint(machine);
            if (stop || now->steps >= machine->pause_step)
                break;
        }
        stop = step(machine, observers);
        if (LIKELY(!stop))
            stop = stop_at_breakpoint(machine);
    }
    return stop;
}
