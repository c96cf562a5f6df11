#include "analysis/explain/explain.h"

#include <inttypes.h>

static enum code fault_code(const struct process *process)
{
    static const enum code of_trap[] = {
        [TRAP_MISALIGNED] = CODE_MISALIGNED,
        [TRAP_BAD_ADDRESS] = CODE_BAD_ADDRESS,
        [TRAP_BAD_JUMP] = CODE_BAD_JUMP,
        [TRAP_OVERFLOW] = CODE_OVERFLOW,
        [TRAP_BREAK] = CODE_TRAP,
        [TRAP_CONDITION] = CODE_TRAP,
        [TRAP_UNDEFINED] = CODE_BAD_INSTRUCTION,
        [TRAP_ODD_REGISTER] = CODE_BAD_INSTRUCTION,
        [TRAP_INTERRUPT] = CODE_NO_HANDLER,
    };
    static const enum code of_failure[] = {
        [FAILURE_UNKNOWN_SERVICE] = CODE_BAD_SYSCALL, [FAILURE_INPUT_ENDED] = CODE_INPUT_ENDED,
        [FAILURE_BAD_INPUT] = CODE_BAD_INPUT,         [FAILURE_BAD_ARGUMENT] = CODE_BAD_SYSCALL,
        [FAILURE_HEAP_FULL] = CODE_HEAP_FULL,
    };
    enum trap trap = process->machine->now.fault.trap;
    return trap == TRAP_SYSCALL ? of_failure[process->state.failure.kind] : of_trap[trap];
}

struct diagnostic *explain_stop(struct diagnostics *all, const struct process *process,
                                enum stop stop, const struct rerun *rerun)
{
    (void)rerun;
    const struct machine *machine = process->machine;
    struct buffer text = {0};
    enum code code = stop == STOP_FAULT         ? fault_code(process)
                     : stop == STOP_INTERRUPTED ? CODE_INTERRUPTED
                                                : CODE_STEP_LIMIT;
    if (stop == STOP_FAULT)
        process_describe_fault(&text, process);
    else
        buffer_printf(&text, "stopped after %" PRIu64 " steps", machine->now.steps);
    struct diagnostic *error = diagnostics_add(all, SEVERITY_ERROR, code,
                                               program_span_at(machine->program, machine->now.pc),
                                               "%s", buffer_string(&text));
    explain_calls(all, error, machine->program, &machine->calls, machine->now.pc);
    buffer_free(&text);
    return error;
}
