/* --check and the options that choose among the checks. */
#ifndef PHOBOS_CLI_CHECK_SETTINGS_H
#define PHOBOS_CLI_CHECK_SETTINGS_H

#include "analysis/checks/checks.h"
#include "cli/options.h"

/* Zeroed, there are no checks. */
struct check_settings {
    bool all, fatal, strict;
    unsigned only, except; /* sets of checks */
};

void check_add_options(struct option_list *list, struct check_settings *settings);

/* What the settings come to. If nothing is `enabled`, no checks should be attached. */
struct check_options check_choose(const struct check_settings *settings);

#endif
