/* The measures and the trace that follow one run, and where their results go. */
#ifndef PHOBOS_CLI_MEASURE_METERS_H
#define PHOBOS_CLI_MEASURE_METERS_H

#include "analysis/measure/trace.h"
#include "cli/measure/settings.h"
#include "cli/terminal.h"
#include "platform/disk.h"

enum {
    MAX_MEASURES = 4
};

/* Zeroed apart from the first three members, it is ready. */
struct meters {
    const struct measure_settings *settings;
    struct terminal *terminal;
    bool json;

    struct machine *machine;
    struct measure *measures[MAX_MEASURES];
    size_t measure_count;
    struct trace *trace;
    struct draft trace_file;
    int trace_error;
};

/* Both complain of a failure and return the exit status. A run stops with STOP_REQUESTED if its
 * trace cannot be written. */

/* Attaches what the settings ask for. After a failure there is nothing to finish. */
int meters_start(struct meters *meters, struct machine *machine);

/* Detaches it all and writes the results. */
int meters_finish(struct meters *meters);

#endif
