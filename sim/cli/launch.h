/* The options that `run` and `debug` share. */
#ifndef PHOBOS_CLI_LAUNCH_H
#define PHOBOS_CLI_LAUNCH_H

#include "cli/check_settings.h"
#include "cli/devices/settings.h"
#include "cli/load.h"
#include "cli/measure/settings.h"
#include "system/process.h"

struct launch_settings {
    struct load_settings load;
    struct process_options process;
    struct device_settings devices;
    struct check_settings checks;
    struct measure_settings measures;
    uint64_t max_steps;
};

/* Sets the defaults, and adds the options that change them. */
void launch_add_options(struct option_list *list, struct launch_settings *settings);

/* Gives the program the arguments that followed "--". */
void launch_set_arguments(struct launch_settings *settings, const struct operand_list *operands);

#endif
