/* The two front ends, and what they share. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_FRONT_END_PARTS_H
#define PHOBOS_TERMINAL_DEBUGGER_FRONT_END_PARTS_H

#include "debug/commands/commands.h"
#include "terminal/debugger/front_end.h"

#define PROMPT "(phobos) "

enum {
    HISTORY_LINES = 1000,
    NO_SCREEN = -1,
};

/* Each returns the exit status; or NO_SCREEN, having done nothing, if the terminal cannot do it. */
int plain_run(const struct front_end *front_end);
int screen_run(const struct front_end *front_end);

/* Starts a debugger whose program talks to `host`, and greets. False when out of memory. */
bool front_end_open(const struct front_end *front_end, struct host *host, bool typed,
                    struct interpreter *interpreter);

/* Frees what opening made, whether or not that worked, and returns the exit status. */
int front_end_close(struct interpreter *interpreter);

/* Takes a pending Ctrl-C. True if another signal is pending, which asks the debugger to end. */
bool front_end_is_killed(void);

#endif
