/* The Host that stands between a session and its world. It gives the input that the setup holds,
 * lets a viewer follow the output, and keeps the transcript of a run that can go back. */
#ifndef PHOBOS_SESSION_CONSOLE_H
#define PHOBOS_SESSION_CONSOLE_H

#include "session/setup.h"
#include "session/transcript.h"

struct console {
    struct host host;
    const struct session_setup *setup;
    struct transcript transcript;
};

/* Borrows `setup`, and returns the Host to ask: the world itself if there is nothing to add. */
struct host *console_open(struct console *console, const struct session_setup *setup);
void console_free(struct console *console);

#endif
