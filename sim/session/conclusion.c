/* What came of a run, and going through it again to say why. */
#include "session/state.h"

#include "analysis/explain/explain.h"
#include "session/dialect_trial.h"

bool session_has_returned(const struct session *session, enum stop stop)
{
    const struct fault *fault = &session->process->machine->now.fault;
    uint32_t return_address = session->setup.preparation.return_address;
    return return_address && stop == STOP_FAULT && fault->trap == TRAP_BAD_JUMP &&
           fault->pc == return_address;
}

enum ending session_conclude(struct session *session, enum stop stop)
{
    session->concluded = true;
    if (session->checks)
        checks_finish(session->checks, stop);
    switch (stop) {
    case STOP_NO_MEMORY:
        return ENDING_NO_MEMORY;
    case STOP_HOST_FAILED:
        return ENDING_HOST_FAILED;
    case STOP_LIMIT:
    case STOP_STEP_LIMIT:
        return ENDING_LIMIT;
    case STOP_INTERRUPTED:
    case STOP_WAITING:
        return ENDING_INTERRUPTED;
    default:
        break;
    }
    if (stop == STOP_FAULT && !session_has_returned(session, stop))
        return ENDING_FAULT;
    return session->findings.errors > 0 ? ENDING_CHECK_FAILED : ENDING_FINISHED;
}

/* Without snapshots, a run is repeated by a new process that hears only the journal. */

static struct process *begin_replay(void *context, uint64_t step)
{
    struct session *session = context;
    (void)step;
    session->journal.sealed = true;
    return session_make_process(session, &session->journal.host);
}

static void end_replay(void *context, struct process *process)
{
    struct session *session = context;
    session->journal.sealed = false;
    process_free(process);
}

bool session_replay(struct session *session, struct observer *observer, uint64_t first_step,
                    uint64_t end_step)
{
    struct process *process = begin_replay(session, 0);
    bool whole = process != NULL;
    if (process) {
        process_run(process, first_step);
        machine_attach(process->machine, observer);
        whole = process_run(process, end_step) != STOP_LIMIT || !session->journal.full;
    }
    end_replay(session, process);
    return whole;
}

void session_explain_ignored_fault(void *context)
{
    struct session *session = context;
    const struct rerun by_replay = {session, begin_replay, end_replay};
    bool replays = session->setup.history == HISTORY_REPLAY && !session->journal.full;
    explain_ignored_fault(&session->findings, session->process, replays ? &by_replay : NULL);
    if (session->setup.history == HISTORY_REWIND)
        machine_request_stop(session->process->machine);
}

/* With snapshots, the process itself goes back and returns. */

struct revisit {
    struct session *session;
    uint64_t present;
    bool whole; /* memory has not run out */
};

static struct process *begin_revisit(void *context, uint64_t step)
{
    struct revisit *revisit = context;
    struct timeline *timeline = &revisit->session->timeline;
    if (step < timeline_first(timeline))
        step = timeline_first(timeline);
    VEC_EACH(const uint64_t, edit, &timeline->edits) {
        if (*edit > step && *edit <= revisit->present)
            step = *edit; /* running the process alone would miss it */
    }
    revisit->whole = timeline_seek(timeline, step);
    timeline->seeking = true;
    return revisit->whole ? timeline->process : NULL;
}

static void end_revisit(void *context, struct process *process)
{
    struct revisit *revisit = context;
    (void)process;
    revisit->whole = timeline_seek(&revisit->session->timeline, revisit->present);
    diagnostics_free(&revisit->session->findings); /* they were found the first time */
}

bool session_explain(struct session *session, enum stop stop, bool repeat,
                     struct diagnostics *messages)
{
    struct revisit revisit = {session, session->process->machine->now.steps, .whole = true};
    const struct rerun by_revisit = {&revisit, begin_revisit, end_revisit, .most_behind = 1};
    const struct rerun by_replay = {session, begin_replay, end_replay};
    const struct rerun *rerun = NULL;
    if (repeat && session->setup.history == HISTORY_REWIND)
        rerun = &by_revisit;
    else if (repeat && session->setup.history == HISTORY_REPLAY && !session->journal.full)
        rerun = &by_replay;
    struct diagnostic *explanation = explain_stop(messages, session->process, stop, rerun);
    if (stop == STOP_FAULT && explanation && revisit.whole) {
        bool rewinds = session->setup.history == HISTORY_REWIND;
        const struct journal *journal = rewinds ? &session->timeline.journal : &session->journal;
        dialect_trial_after_fault(&session->setup, session->process, buffer_text(&journal->bytes),
                                  messages, explanation);
    }
    return revisit.whole;
}
