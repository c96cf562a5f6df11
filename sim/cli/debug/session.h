/* The way into the debugger, for any command that has a program to debug. */
#ifndef PHOBOS_CLI_DEBUG_SESSION_H
#define PHOBOS_CLI_DEBUG_SESSION_H

#include "cli/options.h"
#include "debug/target.h"

/* Zeroed but for the target, it debugs in the real world. Everything in it is borrowed. */
struct debug_session {
    struct debug_target target; /* the session decides whether its options are `interactive` */

    /* Answers all that the program asks, instead of the user and the real computer. What it prints
     * is shown too. The target's `prepare` should put it back to its start. */
    struct host *world;

    /* With no world: all of the program's console input. If it is NULL the user types that. */
    const struct text *input;

    uint64_t playing_speed; /* in steps a second, while the program asks for keys; 0 for any */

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
