#include "judge/run/judge_run.h"

#include "support/find.h"

enum {
    PATIENCE_MS = 20000,
    MOST_JUDGE_STEPS = 1000000000,
    MOST_JUDGE_OUTPUT = 16 << 20,
};

const char *judge_run_start(struct judge_run *judge, const struct test *test)
{
    const struct judge_program *named = test->judge;
    const struct test_settings limits = {.max_output = MOST_JUDGE_OUTPUT, .max_memory = UINT64_MAX};
    *judge = (struct judge_run){sandbox_make(test->files, &limits)};
    if (named->program) {
        struct session_setup setup = {named->program,
                                      settings_default(),
                                      &judge->sandbox.host,
                                      .pages = test->section->recipe->pages,
                                      .arguments = named->words.items,
                                      .argument_count = named->words.count};
        setup.settings.given.seed = setup.settings.given.max_steps = true;
        setup.settings.seed = test->settings.seed;
        setup.settings.max_steps = MOST_JUDGE_STEPS;
        judge->session = session_new(&setup);
        if (!judge->session)
            return "does not fit in memory";
        judge->sandbox.machine = session_machine(judge->session);
        judge->sandbox.expected = true;
        return NULL;
    }
    judge->commands = named->commands;
    judge->command = named->commands->start(named->words.items, named->words.count, named->folder);
    return judge->command ? NULL : "cannot be started";
}

static struct text unread(const struct judge_run *judge)
{
    return text_from(buffer_text(&judge->sandbox.output), judge->answered);
}

static const char *run_program(struct judge_run *judge, struct text message)
{
    buffer_add_text(&judge->sandbox.input, message);
    enum stop stop = session_advance(judge->session, NO_STEP_LIMIT).stop;
    if (text_has(unread(judge), "\n"))
        return NULL;
    judge->stalled = stop == STOP_WAITING || stop == STOP_STEP_LIMIT;
    if (stop == STOP_WAITING)
        return "asked for more without printing a whole line";
    if (stop == STOP_STEP_LIMIT)
        return "was still running after a billion instructions";
    if (stop == STOP_FAULT)
        return "faulted";
    return "ended without an answer";
}

static const char *run_command(struct judge_run *judge, struct text message)
{
    struct buffer *answers = &judge->sandbox.output;
    while (message.size > 0 || !text_has(unread(judge), "\n")) {
        enum judge_state state =
            judge->commands->exchange(judge->command, &message, answers, PATIENCE_MS);
        judge->stalled = state == JUDGE_SILENT;
        if (judge->stalled)
            return "did not answer within 20 seconds; does it flush its output?";
        if (state == JUDGE_ENDED)
            return text_has(unread(judge), "\n") ? NULL
                                                 : "could not be run, or ended without an answer";
        if (answers->failed || answers->size > MOST_JUDGE_OUTPUT)
            return "printed too much";
    }
    return NULL;
}

const char *judge_run_ask(struct judge_run *judge, struct text message, struct text *answer)
{
    const char *problem =
        judge->session ? run_program(judge, message) : run_command(judge, message);
    struct text rest = unread(judge);
    *answer = text_split(&rest, '\n');
    judge->answered += answer->size + 1;
    if (text_ends_with_nocase(*answer, "\r"))
        answer->size--;
    return problem;
}

void judge_run_stop(struct judge_run *judge)
{
    if (judge->command)
        judge->commands->stop(judge->command);
    session_free(judge->session);
    sandbox_free(&judge->sandbox);
}
