#include "debug/outcome.h"

#include "debug/debugger.h"

void outcome_free(struct outcome *outcome)
{
    buffer_free(&outcome->condition_error);
    diagnostics_free(&outcome->findings);
    diagnostics_free(&outcome->explanation);
    *outcome = (struct outcome){0};
}

void outcome_count_hit(const struct outcome *outcome, struct debugger *debugger)
{
    struct breakpoint *breakpoint = breakpoints_find(&debugger->breakpoints, outcome->hit.number);
    if (breakpoint && breakpoint->temporary)
        breakpoints_delete(&debugger->breakpoints, breakpoint);
    else if (breakpoint)
        breakpoint->hits++;
}

/* The service that the next instruction asks for, or NULL if it is no syscall. */
static const struct syscall_info *next_service(struct machine *machine)
{
    const struct decoded *insn = machine_fetch(machine, machine->now.pc);
    if (!insn || insn->insn != INSN_SYSCALL)
        return NULL;
    return syscall_find(machine->reg[REG_V0]);
}

static void explain_machine_stop(struct outcome *outcome, struct debugger *debugger)
{
    enum stop stop = outcome->stop;
    if (session_has_returned(debugger->session, stop)) {
        /* To the machine it is a jump to where there is no code, but it is no crash. */
        outcome->reason = REASON_CALL_RETURNED;
        outcome->stop = debugger->stranding.stop = STOP_END_OF_CODE;
        return;
    }
    if (stop == STOP_INTERRUPTED)
        outcome->service = next_service(debugger_machine(debugger));
    if (stop == STOP_INTERRUPTED && debugger->target.pauses_at_once)
        return;
    if (outcome->service || stop == STOP_EXIT || stop == STOP_END_OF_CODE ||
        stop == STOP_HOST_FAILED)
        return;
    debugger_require(debugger,
                     session_explain(debugger->session, stop, true, &outcome->explanation));
}

void outcome_explain(struct outcome *outcome, struct debugger *debugger)
{
    const struct breakpoint *breakpoint =
        breakpoints_find(&debugger->breakpoints, outcome->hit.number);
    struct value value;
    if (outcome->hit.condition_failed && breakpoint && breakpoint->condition)
        expression_value(breakpoint->condition, debugger_machine(debugger), &value,
                         &outcome->condition_error);

    if (stop_is_final(outcome->stop))
        session_conclude(debugger->session, outcome->stop);
    struct diagnostics *findings = session_findings(debugger->session);
    outcome->findings = *findings;
    *findings = (struct diagnostics){0};
    if (outcome->reason == REASON_MACHINE_STOP && !outcome->backward)
        explain_machine_stop(outcome, debugger);
}
