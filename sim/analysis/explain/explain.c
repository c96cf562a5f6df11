#include "analysis/explain/explain.h"

#include "analysis/explain/causes.h"

static void note_wrong_start(struct message *message, const struct evidence *evidence)
{
    const struct symbol *start = wrong_start(evidence, message->pc);
    if (!start)
        return;
    message_note_on(message, start->span,
                    "the program started here, in %s, because that comes before main", start->name);
    message_help(message, "move main to the top of .text, or declare it with .globl main");
}

struct diagnostic *explain_stop(struct diagnostics *all, const struct process *process,
                                enum stop stop, const struct rerun *rerun)
{
    struct buffer phrase = {0};
    if (stop == STOP_FAULT)
        process_describe_fault(&phrase, process);
    struct evidence evidence;
    evidence_gather(&evidence, process, rerun);

    uint32_t pc = evidence.now.pc;
    struct message message = message_begin(all, evidence.program, SEVERITY_ERROR, CODE_COUNT, pc);
    if (stop == STOP_FAULT) {
        explain_fault(&message, &evidence, buffer_string(&phrase));
        pc = message.pc;
    } else {
        explain_unfinished(&message, &evidence, stop);
    }
    note_wrong_start(&message, &evidence);
    explain_calls(all, message.diagnostic, evidence.program, &evidence.calls, pc);

    message_end(&message);
    evidence_free(&evidence);
    buffer_free(&phrase);
    return message.diagnostic;
}
