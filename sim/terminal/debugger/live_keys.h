/* Playing a program under the full screen: while it runs and looks for keys, what is typed is its
 * keyboard, and it goes at a speed that a person can follow. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_LIVE_KEYS_H
#define PHOBOS_TERMINAL_DEBUGGER_LIVE_KEYS_H

#include "system/process.h"
#include "terminal/devices/pacer.h"
#include "terminal/devices/typing.h"

/* Zero it and set the pace's speed. Free its `typing`. */
struct live_keys {
    struct typing typing;
    struct pace pace;
    uint64_t slept_ms; /* by the program, at the latest poll */
};

/* Answers HOST_POLL_KEY, after waiting until the run is due. */
void live_keys_poll(struct live_keys *keys, const struct process *process,
                    const struct request *request, struct reply *reply);

#endif
