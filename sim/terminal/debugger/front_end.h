/* The way into the debugger, for any command that has a program to debug. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_FRONT_END_H
#define PHOBOS_TERMINAL_DEBUGGER_FRONT_END_H

#include "debug/target.h"

/* Everything in it is borrowed. */
struct front_end {
    /* With no world, the program talks to the user and the real computer. A world of its own, whose
     * printing is shown too, should be put back to its start by the preparation. */
    struct debug_target target;

    const char *greeting; /* whole lines to open with, safe for a terminal; may be NULL */
    const char *warnings; /* the same; printed already, but the full screen would hide them */
    const char *script;   /* the path of a file of commands */
    bool plain;           /* line by line, even on a terminal */

    /* What `help` says of the language. See `struct interpreter`. */
    bool (*look_up)(struct buffer *out, const struct dialect *dialect, const char *topic);
};

/* Debugs until the user quits, full-screen if it can, and returns the exit status. */
int front_end_run(const struct front_end *front_end);

#endif
