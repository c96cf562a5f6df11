/* What `run` says about a program: the findings of its checks, hints, and why it stopped. A
 * reporter stands between the program and its Host, and records the run so that a stop can be
 * explained. */
#ifndef PHOBOS_CLI_REPORTER_H
#define PHOBOS_CLI_REPORTER_H

#include "cli/launch.h"
#include "cli/terminal.h"
#include "system/journal.h"

struct reporter {
    struct host relay;      /* shows the findings so far, then asks the world */
    struct journal journal; /* the Host for the run */
    struct host *world;
    struct terminal *terminal;
    const struct launch_settings *settings;
    struct process *process;
    struct checks *checks;
    struct diagnostics messages; /* not yet shown */
    uint64_t next_look;          /* the step at which to look for an unseen picture again */
};

/* Readies a reporter in front of `world`. It borrows the arguments, and must not move. */
void reporter_open(struct reporter *reporter, const struct launch_settings *settings,
                   struct terminal *terminal, struct host *world);

/* Follows `process`, which has not run yet. False when out of memory. */
bool reporter_attach(struct reporter *reporter, struct process *process);

/* Says what there is to say about a run that ended in `stop`, and returns its exit status. */
int reporter_conclude(struct reporter *reporter, enum stop stop);

/* Call it before freeing the process. */
void reporter_close(struct reporter *reporter);

#endif
