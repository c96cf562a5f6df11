/* Exceptions as SPIM has them: which faults are ones, what is said of them, and what its default
 * handler does. The phrases are SPIM's, since scripts look for them and tests expect them. */
#include "system/services.h"

#include <inttypes.h>

enum {
    STACK_REACH = 16 << 20, /* an access this far below the stack is meant for it */
};

static const struct {
    const char *name;    /* on the console, from the default handler */
    const char *summary; /* on the error stream, from the simulator */
} exceptions[] = {
    [4] = {"Address error in inst/data fetch", "Unaligned address in inst/data fetch"},
    [5] = {"Address error in store", "Unaligned address in store"},
    [7] = {"Bad data address", "Bad address in data/stack read"},
    [9] = {"Breakpoint"},
    [12] = {"Arithmetic overflow", "Arithmetic overflow"},
    [13] = {"Trap", "Trap"},
};

static bool is_access(const struct fault *fault)
{
    return fault->trap == TRAP_MISALIGNED || fault->trap == TRAP_BAD_ADDRESS;
}

/* The rest stop the simulator. */
static bool is_exception(const struct machine *machine)
{
    const struct fault *fault = &machine->now.fault;
    uint32_t code = machine_exception_code(machine);
    uint32_t below_stack = machine->program->map.regions[REGION_STACK].first - fault->address;
    if (fault->trap == TRAP_BAD_ADDRESS && below_stack <= STACK_REACH)
        return false;
    return code < COUNT_OF(exceptions) && exceptions[code].name;
}

static enum stop announce(struct process *process)
{
    const struct fault *fault = &process->machine->now.fault;
    const char *summary = exceptions[machine_exception_code(process->machine)].summary;
    struct buffer *text = scratch_text(process);
    buffer_printf(text, "Exception occurred at PC=0x%08" PRIx32 "\n", fault->pc);
    if (is_access(fault))
        buffer_printf(text, "  %s: 0x%08" PRIx32 "\n", summary, fault->address);
    else if (summary)
        buffer_printf(text, "  %s\n", summary);
    return process_ask(process, (struct request){HOST_PRINT_ERROR, .bytes = buffer_text(text)});
}

static bool is_ignored(const struct machine *machine)
{
    return machine->program->default_handler && !machine_has_handler(machine);
}

static enum stop tell(struct process *process)
{
    enum stop stop = process->options.announces_exceptions ? announce(process) : STOP_NONE;
    if (stop || !is_ignored(process->machine))
        return stop;
    uint32_t code = machine_exception_code(process->machine);
    struct buffer *text = scratch_text(process);
    buffer_printf(text, "  Exception %" PRIu32 "  [%s]  occurred and ignored\n", code,
                  exceptions[code].name);
    return console_print(process, buffer_text(text));
}

static void note_place(struct process *process)
{
    uint32_t pc = process->machine->now.pc, *places = process->state.faulty_pcs;
    size_t i = 0;
    while (i < MOST_NOTED_FAULTS && places[i] != 0 && places[i] != pc)
        i++;
    if (i == MOST_NOTED_FAULTS || places[i] == pc)
        return;
    places[i] = pc;
    if (process->fault_listener.ignores)
        process->fault_listener.ignores(process->fault_listener.context);
}

/* Leaves the registers as the failed instruction and the default handler do, and goes on. */
static void pass_over(struct machine *machine, const struct decoded *insn)
{
    const struct fault *fault = &machine->now.fault;
    uint32_t *reg = machine->reg;
    if (is_access(fault))
        reg[REG_VADDR] = fault->address;
    if (is_access(fault) && !fault->store)
        reg[insn->operands.d] = 0;
    reg[REG_K1] = reg[REG_AT];
    reg[REG_K0] = reg[REG_STATUS] | STATUS_IN_HANDLER | STATUS_INTERRUPTS_ON;
    reg[REG_STATUS] = reg[REG_K0] & ~(uint32_t)STATUS_IN_HANDLER;
    reg[REG_CAUSE] = 0;
    reg[REG_EPC] = fault->pc + 4;
    machine_jump(machine, machine->now.in_delay_slot ? machine->now.delayed_target : fault->pc + 4);
}

enum stop exceptions_hear(void *context)
{
    struct process *process = context;
    struct machine *machine = process->machine;
    const struct decoded insn = *machine_fetch(machine, machine->now.pc);
    if (insn.insn == INSN_SYSCALL || !is_exception(machine)) {
        machine->now.ended = STOP_FAULT;
        return STOP_FAULT;
    }
    enum stop stop = process_exchange(process, tell);
    if (stop || !is_ignored(machine))
        return stop ? stop : STOP_FAULT;
    note_place(process);
    pass_over(machine, &insn);
    return STOP_NONE;
}
