/* The Host of every run at the command line: the standard streams, and the real files and clock.
 *
 * It serves requests (terminal.c), reads input (input.c), and waits and paces (pacing.c). A screen
 * may be attached, which then shows the console: the device screen or the debugger's. */
#ifndef PHOBOS_TERMINAL_TERMINAL_H
#define PHOBOS_TERMINAL_TERMINAL_H

#include "platform/real_world.h"
#include "terminal/input.h"
#include "terminal/pacing.h"
#include "terminal/tty.h"

enum activity {
    ACTIVITY_RUNNING,
    ACTIVITY_WAITING, /* for a sleep to end, or for a pipe */
    ACTIVITY_READING, /* it waits for the user to type */
};

/* A screen is embedded as the first member of its owner's struct. */
struct screen {
    bool is_open; /* it has the whole terminal, and would wipe out a message */

    /* Draws a frame if one is due. It is called often, with what the program is doing. */
    enum stop (*draw)(struct screen *self, enum activity activity);

    /* Sees text that the console gains. False if the terminal should print it as usual. */
    bool (*print)(struct screen *self, enum std_stream stream, struct text text);

    /* While it is open, the console's input is typed on it. `read_key` waits for a key, or gives
     * PRESSED_NOTHING, and `edit` applies to the line a key that does not complete the input. */
    int (*read_key)(struct screen *self);
    void (*edit)(struct screen *self, struct line_editor *line, int key);

    /* The program is about to get a key from the queue, so a game is being played. */
    enum stop (*play)(struct screen *self);
};

struct terminal {
    struct host host;
    struct screen *screen; /* or NULL */
    bool typed;            /* the input is a terminal */
    bool shown;            /* the output is a terminal */
    bool skip_sleeps;      /* the clock is virtual and nobody is watching */
    bool mid_line;         /* the output so far does not end in a newline */
    int write_error;       /* the errno behind STOP_HOST_FAILED */

    struct buffer output; /* not yet written */
    struct tty tty;
    struct input input;
    struct pacing pacing;
    struct real_world world;
};

/* Readies a terminal, and starts catching Ctrl-C. */
void terminal_open(struct terminal *terminal);
void terminal_close(struct terminal *terminal);

static inline bool terminal_is_covered(const struct terminal *terminal)
{
    return terminal->screen && terminal->screen->is_open;
}

/* Whether Ctrl-C or another signal asks the run to stop. */
bool terminal_is_interrupted(struct terminal *terminal);

/* Obeys any Ctrl-Z that was held back, and lets the screen draw. */
enum stop terminal_draw(struct terminal *terminal, enum activity activity);

/* Prints as the program does. Standard output is held until a flush, or until there is much. */
enum stop terminal_print(struct terminal *terminal, enum std_stream stream, struct text bytes);

/* Writes out what is held. STOP_NONE, or STOP_HOST_FAILED. */
enum stop terminal_flush(struct terminal *terminal);

/* Flushes and, on a screen, ends the program's last line so that what follows starts its own. */
enum stop terminal_end_line(struct terminal *terminal);

/* Before a message on standard error. If that goes to the same place as the output, as after 2>&1,
 * this ends the program's line there: editors and scripts look for a message at the start of one.
 */
void terminal_start_error_line(struct terminal *terminal);

/* Writes whole lines of phobos's own after what the program has printed so far. Returns 0, or the
 * errno of the failure. */
int terminal_insert_lines(struct terminal *terminal, enum std_stream stream, struct text lines);

#endif
