/* The two front ends, and what they share. */
#ifndef PHOBOS_CLI_DEBUG_FRONT_END_H
#define PHOBOS_CLI_DEBUG_FRONT_END_H

#include "cli/debug/session.h"
#include "debug/commands/commands.h"

#define PROMPT "(phobos) "

enum {
    HISTORY_LINES = 1000,
    NO_SCREEN = -1,
};

/* Each returns the exit status; or NO_SCREEN, having done nothing, if the terminal cannot do it. */
int plain_run(const struct debug_session *session);
int screen_run(const struct debug_session *session);

/* Starts a debugger whose program talks to `host`, and greets. False when out of memory. */
bool session_open(const struct debug_session *session, struct host *host, bool typed,
                  struct interpreter *interpreter);

/* Frees what opening made, whether or not that worked, and returns the exit status. */
int session_close(struct interpreter *interpreter);

/* Takes a pending Ctrl-C. True if another signal is pending, which asks the debugger to end. */
bool session_is_killed(void);

#endif
