/* The options of `run` that measure or trace the program. */
#ifndef PHOBOS_CLI_MEASURE_SETTINGS_H
#define PHOBOS_CLI_MEASURE_SETTINGS_H

#include "analysis/measure/measure.h"
#include "cli/options.h"

struct measure_settings {
    bool counts, cache, branches, trace, trace_writes;
    struct profile_options profile;
    struct cache_options cache_options; /* 0 ways stands for all */
    struct branch_options branch_options;
    const char *report_path, *trace_path; /* NULL for standard error */
};

/* Sets the defaults, and adds the options that change them. */
void measure_add_options(struct option_list *list, struct measure_settings *settings);

/* Completes the settings once the options are in, and checks that they agree with one another and
 * would overwrite nothing of the program. Complains, and returns the exit status. */
int measure_settle(struct measure_settings *settings, const struct operand_list *operands,
                   const struct program *program);

#endif
