#include "session/dialect_trial.h"

#include "assemble/other_dialects.h"
#include "session/session.h"
#include "system/syscalls.h"

enum {
    MOST_TRIAL_STEPS = 1000000,
    MOST_TRIAL_WORK = 1 << 20,
};

struct trial {
    struct host world;
    const struct session_setup *failed;
    struct text input;
    unsigned candidates; /* the dialects that lack the cause of the failure */
    const char *reason;  /* what they do instead, to follow "which" */
};

/* The trial ends where the program wants more of the world than the failed run had. */
static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    const struct trial *trial = (const struct trial *)self;
    if (request_reads_console(request) && request->offset < trial->input.size) {
        host_read_from(trial->input, request, reply);
        return STOP_NONE;
    }
    return request_prints(request) || request->kind == HOST_TICK ? STOP_NONE : STOP_WAITING;
}

/* A fault that the dialect's handler ignores is a finding, and counts too. */
static bool runs_well(struct trial *trial, const struct program *program)
{
    struct session_setup setup = {
        program,
        settings_default(),
        &trial->world,
        .arguments = trial->failed->arguments,
        .argument_count = trial->failed->argument_count,
        .most_work = MOST_TRIAL_WORK,
    };
    setup.settings.given.seed = true;
    struct session *session = session_new(&setup);
    if (!session)
        return false;
    enum stop stop = session_advance(session, MOST_TRIAL_STEPS).stop;
    bool well =
        stop != STOP_FAULT && stop != STOP_NO_MEMORY && session_findings(session)->list.count == 0;
    session_free(session);
    return well;
}

static bool works_in(struct trial *trial, const struct dialect *dialect)
{
    const struct program *failed = trial->failed->program;
    const char **paths = calloc(failed->modules.count, sizeof *paths);
    if (!paths)
        return false;
    for (size_t i = 0; i < failed->modules.count; i++)
        paths[i] = failed->modules.items[i]->path;
    const struct assemble_options options = settings_assembly(&trial->failed->settings);
    const struct attempt attempt = {assemble, paths, failed->modules.count, &options, NULL, failed};
    struct program *program = attempt_in_dialect(&attempt, dialect);
    bool works = program && !program->missing_entry && runs_well(trial, program);
    program_free(program);
    free(paths);
    return works;
}

static void try_candidates(struct trial *trial, struct diagnostics *messages,
                           struct diagnostic *error)
{
    const struct program *program = trial->failed->program;
    const struct settings *settings = &trial->failed->settings;
    if (settings->place == SETTINGS_FIXED || settings->mars || program->from_elf)
        return;
    for (const struct dialect *other = dialects; other < dialects + DIALECT_COUNT; other++) {
        if (other == program->dialect || !dialect_in(other, trial->candidates) ||
            !works_in(trial, other))
            continue;
        diagnostics_remark(messages, error, REMARK_NOTE, NOWHERE,
                           "this does not happen as %s, which %s", other->title, trial->reason);
        other_dialects_offer(messages, error, other, settings->place);
        return;
    }
}

static unsigned dialects_that_call_main(void)
{
    unsigned set = 0;
    for (const struct dialect *each = dialects; each < dialects + DIALECT_COUNT; each++) {
        if (each->start_up.address)
            set |= each->bit;
    }
    return set;
}

void dialect_trial_after_fault(const struct session_setup *setup, const struct process *process,
                               struct text input, struct diagnostics *messages,
                               struct diagnostic *error)
{
    const struct machine *machine = process->machine;
    const struct syscall_info *service = syscall_find(machine->reg[REG_V0]);
    struct trial trial = {{serve}, setup, input};
    if (error->main_not_called) {
        trial.candidates = dialects_that_call_main();
        trial.reason = "calls main and lets it return";
    } else if (machine->now.fault.trap == TRAP_SYSCALL && service &&
               process->state.failure.kind == FAILURE_UNKNOWN_SERVICE) {
        trial.candidates = service->dialects;
        trial.reason = "has that syscall";
    }
    try_candidates(&trial, messages, error);
}

void dialect_trial_without_entry(const struct program *program, const struct settings *settings,
                                 struct diagnostics *messages, struct diagnostic *error)
{
    const struct session_setup setup = {program, *settings};
    struct trial trial = {
        {serve},
        &setup,
        .candidates = ~dialects_that_call_main(),
        .reason = "starts at the first instruction",
    };
    if (error && program->statements.count > 0)
        try_candidates(&trial, messages, error);
}
