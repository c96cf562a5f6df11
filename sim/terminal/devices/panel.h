/* The Host of a run with devices or a speed limit. It stands in front of the terminal's: it shows
 * the devices, takes keys as they are typed, holds the run to its speed, and passes on the rest. */
#ifndef PHOBOS_TERMINAL_DEVICES_PANEL_H
#define PHOBOS_TERMINAL_DEVICES_PANEL_H

#include "session/settings.h"
#include "terminal/devices/pacer.h"
#include "terminal/devices/stage.h"
#include "terminal/devices/treadmill.h"
#include "terminal/devices/typing.h"

struct panel {
    struct host host;
    struct terminal *terminal;
    const struct settings *settings;
    struct process *process;
    bool needed;

    struct stage stage;
    struct pacer pacer;
    struct treadmill treadmill;
    struct typing typing;
    bool input_ended;
    int64_t woke_us; /* from the program's latest sleep */
};

/* It borrows the terminal and the settings. */
struct panel panel_make(struct terminal *terminal, const struct settings *settings);
struct host *panel_host(struct panel *panel);

/* Follows `process`, which has not run yet. */
void panel_attach(struct panel *panel, struct process *process);

/* Call it as soon as the process stops: gives the terminal back. */
void panel_close(struct panel *panel);

#endif
