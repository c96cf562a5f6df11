/* The Host of a plain run: the standard streams, and the real files and clock. */
#ifndef PHOBOS_TERMINAL_TERMINAL_H
#define PHOBOS_TERMINAL_TERMINAL_H

#include "platform/real_world.h"

struct terminal {
    struct host host;
    bool typed;       /* the input is a terminal */
    bool shown;       /* the output is a terminal */
    bool skip_sleeps; /* the clock is virtual and nobody is watching */
    bool mid_line;    /* the output so far does not end in a newline */
    bool covered;     /* a full-screen view is up, and would wipe out a message */
    int write_error;  /* the errno behind STOP_HOST_FAILED */

    struct buffer input, output;
    size_t input_used;
    struct real_world world;
};

/* Whether a person has both the keys and the screen. */
bool terminal_is_watched(void);

/* Whether colour suits `descriptor`: it is a terminal, and NO_COLOR is not set. */
bool terminal_wants_colour(int descriptor);

/* Readies a terminal, and starts catching Ctrl-C. */
void terminal_open(struct terminal *terminal);
void terminal_close(struct terminal *terminal);

/* Writes out what the program has printed. STOP_NONE, or STOP_HOST_FAILED. */
enum stop terminal_flush(struct terminal *terminal);

/* Whether Ctrl-C or another signal asks the run to stop. */
bool terminal_is_interrupted(struct terminal *terminal);

/* Flushes and, on a screen, ends the program's last line so that what follows starts its own. */
enum stop terminal_end_line(struct terminal *terminal);

/* Before a message on standard error. If that goes to the same place as the output, as after 2>&1,
 * this ends the program's line there: editors and scripts look for a message at the start of one.
 */
void terminal_start_error_line(struct terminal *terminal);

#endif
