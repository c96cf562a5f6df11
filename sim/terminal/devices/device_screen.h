/* The screen of a run with devices. The terminal stays as it is until the program first draws. From
 * then on this screen has all of it, the console included, and at the end it leaves the console's
 * text and the last frame behind. */
#ifndef PHOBOS_TERMINAL_DEVICES_DEVICE_SCREEN_H
#define PHOBOS_TERMINAL_DEVICES_DEVICE_SCREEN_H

#include "session/session.h"
#include "terminal/terminal.h"

/* Runs a new session, whose world is `terminal`, until it stops. Meanwhile it shows any devices,
 * gives them the keys that are typed, and holds the run to the speed in `settings`. */
enum stop device_screen_run(struct terminal *terminal, struct session *session,
                            const struct settings *settings);

#endif
