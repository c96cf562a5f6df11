/* The way into the debugger, for any command that has a program to debug. */
#ifndef PHOBOS_CLI_DEBUG_SESSION_H
#define PHOBOS_CLI_DEBUG_SESSION_H

#include "cli/options.h"
#include "debug/target.h"

/* Everything in it is borrowed. */
struct debug_session {
    /* With no world, the program talks to the user and the real computer. A world of its own, whose
     * printing is shown too, should be put back to its start by the preparation. */
    struct debug_target target;

    const char *greeting; /* whole lines to open with, safe for a terminal; may be NULL */
    const char *warnings; /* the same; printed already, but the full screen would hide them */
    const char *script;   /* the path of a file of commands */
    bool plain;           /* line by line, even on a terminal */
};

/* Adds --plain and -x. */
void debug_add_options(struct option_list *list, struct debug_session *session);

/* Debugs until the user quits, full-screen if it can, and returns the exit status. */
int debug_session_run(const struct debug_session *session);

#endif
