/* The Host of a run with devices or a speed limit. It stands in front of the terminal's: it shows
 * the devices, takes keys as they are typed, holds the run to its speed, and passes on the rest. */
#ifndef PHOBOS_CLI_DEVICES_PANEL_H
#define PHOBOS_CLI_DEVICES_PANEL_H

#include "cli/devices/pacer.h"
#include "cli/devices/settings.h"
#include "cli/devices/stage.h"
#include "cli/devices/treadmill.h"
#include "cli/devices/typing.h"

struct panel {
    struct host host;
    struct terminal *terminal;
    const struct device_settings *settings;
    struct process *process;
    bool needed;

    struct stage stage;
    struct pacer pacer;
    struct treadmill treadmill;
    struct typing typing;
    bool input_ended;
    int64_t woke_us; /* from the program's latest sleep */
};

/* A panel for the devices that have been chosen. It borrows the terminal and the settings. */
struct panel panel_make(struct terminal *terminal, const struct device_settings *settings,
                        const struct device_options *devices);

/* The Host for the run, which is the terminal's own if the panel has nothing to do. */
struct host *panel_host(struct panel *panel);

/* Follows `process`, which has not run yet. */
void panel_attach(struct panel *panel, struct process *process);

/* Call it as soon as the process stops: gives the terminal back and saves any screenshot. Returns
 * the exit status of that. */
int panel_close(struct panel *panel);

#endif
