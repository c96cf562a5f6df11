#include "cli/reporter.h"

#include "analysis/explain/explain.h"
#include "analysis/explain/unseen_picture.h"
#include "cli/interrupt.h"
#include "cli/output.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    JOURNAL_BYTES = 16 << 20
};

/* Whether output and messages go to one place, as after 2>&1. */
static bool streams_are_joined(void)
{
    struct stat out, err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

static void show_messages(struct reporter *reporter)
{
    /* Editors and scripts look for a message at the start of a line. */
    if (reporter->messages.list.count > 0 && reporter->terminal->mid_line && streams_are_joined())
        reporter->terminal->mid_line = interrupt_write_all(STDERR_FILENO, text_of("\n")) != 0;

    bool lost = reporter->messages.out_of_memory;
    output_messages(&reporter->messages, output_style(reporter->settings->load.json));
    diagnostics_free(&reporter->messages);
    reporter->messages.out_of_memory = lost;
}

/* Each look waits for the run to double in length, so that all of them cost next to nothing. */
static void look_for_picture(struct reporter *reporter)
{
    if (reporter->next_look == NO_STEP_LIMIT)
        return;
    reporter->next_look = 2 * reporter->process->machine->now.steps + 1;
    if (explain_unseen_picture(&reporter->messages, reporter->process))
        reporter->next_look = NO_STEP_LIMIT;
}

static enum stop relay(struct host *self, const struct request *request, struct reply *reply)
{
    struct reporter *reporter = (struct reporter *)self;
    if (reporter->process->machine->now.steps >= reporter->next_look)
        look_for_picture(reporter);
    if (reporter->messages.list.count > 0 && reporter->messages.errors == 0 &&
        !reporter->terminal->covered) {
        if (terminal_end_line(reporter->terminal) == STOP_HOST_FAILED)
            return STOP_HOST_FAILED;
        show_messages(reporter);
    }
    return reporter->world->serve(reporter->world, request, reply);
}

void reporter_open(struct reporter *reporter, const struct launch_settings *settings,
                   struct terminal *terminal, struct host *world)
{
    *reporter = (struct reporter){{relay}, .world = world, terminal, settings};
    if (settings->devices.none)
        reporter->next_look = NO_STEP_LIMIT;

    /* A person sees each finding in its place among the program's output, unless that is drawn on
     * a screen of its own. For anyone else findings wait for the end. */
    reporter->journal =
        journal_make(isatty(STDERR_FILENO) ? &reporter->relay : world, JOURNAL_BYTES);
}

bool reporter_attach(struct reporter *reporter, struct process *process)
{
    struct check_options options = check_choose(&reporter->settings->checks);
    reporter->process = process;
    if (options.enabled)
        reporter->checks = checks_new(process, &options, &reporter->messages);
    return reporter->checks || !options.enabled;
}

static struct process *start_again(void *context, uint64_t step)
{
    struct reporter *reporter = context;
    (void)step;
    if (reporter->journal.full)
        return NULL;
    reporter->journal.sealed = true;
    return process_new(reporter->process->machine->program, &reporter->settings->process,
                       &reporter->journal.host);
}

static void end_again(void *context, struct process *process)
{
    (void)context;
    process_free(process);
}

int reporter_conclude(struct reporter *reporter, enum stop stop)
{
    struct diagnostics *messages = &reporter->messages;
    if (reporter->checks)
        checks_finish(reporter->checks, stop);

    int status = messages->errors > 0 ? EXIT_FAULT : reporter->process->state.exit_status & 0xff;
    if (stop != STOP_EXIT && stop != STOP_END_OF_CODE && stop != STOP_REQUESTED) {
        status = stop == STOP_FAULT         ? EXIT_FAULT
                 : stop == STOP_INTERRUPTED ? 128 + interrupt_pending()
                                            : EXIT_LIMIT;
        explain_stop(messages, reporter->process, stop,
                     &(struct rerun){reporter, start_again, end_again});
    }
    look_for_picture(reporter);
    show_messages(reporter);
    return messages->out_of_memory ? complain_no_memory() : status;
}

void reporter_close(struct reporter *reporter)
{
    checks_free(reporter->checks);
    diagnostics_free(&reporter->messages);
    journal_free(&reporter->journal);
}
