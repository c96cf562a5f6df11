/* What spim's arguments ask for. */
#ifndef PHOBOS_CLI_SPIM_SETTINGS_H
#define PHOBOS_CLI_SPIM_SETTINGS_H

#include "session/setup.h"

/* It points into itself and into the arguments, so it must not be copied. */
struct spim_settings {
    struct session_setup setup;
    struct memory_map map;
    const char *file;
    bool delayed_loads;
};

/* Complains of what is wrong or cannot be honoured, and returns the exit status. */
int spim_settings_parse(struct spim_settings *spim, char **arguments);

#endif
