#include "analysis/explain/explain.h"

#include "analysis/explain/causes.h"
#include "analysis/explain/files.h"

static void note_wrong_start(struct message *message, const struct evidence *evidence)
{
    const struct symbol *start =
        origins_wrong_start(evidence->program, &evidence->calls, message->pc);
    if (!start)
        return;
    message_note_on(message, start->span,
                    "the program started here, in %s, because that comes before main", start->name);
    message_help(message, "move main to the top of .text, or declare it with .globl main, which "
                          "MARS heeds only if it is set to start at main");
    if (message->diagnostic)
        message->diagnostic->main_not_called = true;
}

/* A read that fails leaves a buffer empty and gives -1, and much can follow from either. */
static void note_used_failure(struct message *message, const struct evidence *evidence)
{
    const struct failed_open *failed = &evidence->failed_open;
    const struct syscall_info *service = syscall_find(failed->used_by);
    if (!service || !failed->reason[0])
        return;
    VEC_EACH(struct diagnostic *const, finding, &message->all->list) {
        if ((*finding)->code == CODE_FAILED_OPEN)
            return;
    }
    message_note(message, "earlier, %s did nothing, because its descriptor was -1", service->name);
    explain_failed_open(message, failed);
}

static bool same_line(struct span a, struct span b)
{
    struct span outer_a = span_outermost(a), outer_b = span_outermost(b);
    return a.file && a.file == b.file && a.line == b.line && outer_a.file == outer_b.file &&
           outer_a.line == outer_b.line;
}

/* Takes the findings on the line of `pc` out of `all`, and returns what they say as remarks. */
static struct remark *take_findings(struct diagnostics *all, const struct program *program,
                                    uint32_t pc)
{
    struct diagnostic said = {0};
    size_t kept = 0;
    VEC_EACH(struct diagnostic *const, item, &all->list) {
        const struct diagnostic *finding = *item;
        if (!same_line(finding->span, program_span_at(program, pc))) {
            all->list.items[kept++] = *item;
            continue;
        }
        diagnostics_remark(all, &said, REMARK_NOTE, NOWHERE, "%s [%s]", finding->text,
                           code_infos[finding->code].name);
        for (const struct remark *remark = finding->remarks; remark; remark = remark->next) {
            if (remark->next && remark->next->kind == REMARK_FRAME)
                break; /* the fault lists the calls itself */
            if (remark->kind == REMARK_HELP && finding->code == CODE_UNINIT_REGISTER)
                continue; /* the fault knows better what value was needed */
            diagnostics_remark(all, &said, remark->kind, remark->span, "%s", remark->text);
        }
    }
    all->list.count = kept;
    return said.remarks;
}

static void put_first(struct diagnostic *to, struct remark *remarks)
{
    if (!to || !remarks)
        return;
    struct remark *last = remarks;
    while (last->next)
        last = last->next;
    last->next = to->remarks;
    to->remarks = remarks;
}

static struct diagnostic *explain(struct diagnostics *all, const struct process *process,
                                  enum stop stop, const struct rerun *rerun, bool ignored)
{
    struct buffer phrase = {0};
    if (stop == STOP_FAULT)
        process_describe_fault(&phrase, process);
    struct evidence evidence;
    evidence_gather(&evidence, process, stop, rerun);

    uint32_t pc = evidence.now.pc;
    struct message message = message_begin(
        all, evidence.program, ignored ? SEVERITY_WARNING : SEVERITY_ERROR, CODE_COUNT, pc);
    if (stop == STOP_FAULT) {
        if (evidence.now.fault.trap == TRAP_BAD_JUMP)
            pc = message.pc = evidence.last_jump;
        struct remark *findings = take_findings(all, evidence.program, pc);
        evidence.has_finding = findings != NULL;
        explain_fault(&message, &evidence, buffer_string(&phrase));
        put_first(message.diagnostic, findings);
    } else {
        explain_unfinished(&message, &evidence, stop);
    }
    if (ignored)
        message_note(&message, "as in %s, the instruction is skipped and the program goes on",
                     evidence.program->dialect->title);
    note_used_failure(&message, &evidence);
    note_wrong_start(&message, &evidence);
    explain_calls(all, message.diagnostic, evidence.program, &evidence.calls, pc);

    message_end(&message);
    evidence_free(&evidence);
    buffer_free(&phrase);
    return message.diagnostic;
}

struct diagnostic *explain_stop(struct diagnostics *all, const struct process *process,
                                enum stop stop, const struct rerun *rerun)
{
    return explain(all, process, stop, rerun, false);
}

void explain_ignored_fault(struct diagnostics *all, const struct process *process,
                           const struct rerun *rerun)
{
    explain(all, process, STOP_FAULT, rerun, true);
}
