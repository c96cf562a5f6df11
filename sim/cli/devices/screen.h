/* The full-screen view of a run: the picture, Digital Lab Sim, the console and a status line. */
#ifndef PHOBOS_CLI_DEVICES_SCREEN_H
#define PHOBOS_CLI_DEVICES_SCREEN_H

#include "cli/devices/pane.h"
#include "cli/devices/tty.h"
#include "system/devices/devices.h"

/* What one frame shows. */
struct scene {
    const struct devices *devices;
    const struct pane *console;
    bool reading;   /* the console waits for input, and has a cursor */
    uint64_t speed; /* the limit in force, or 0 */
};

/* What the terminal holds now. Zeroed, that is unknown. */
struct screen {
    struct layout {
        struct tty_size terminal;
        struct extent picture; /* in dots, in the top left corner */
        int text_column, text_row;
    } layout;
    struct picture units, dots; /* the picture, and it scaled */
    struct picture spare;
    VEC(struct buffer) rows; /* of text, the status line last */
    bool cursor_shown;
};

/* Appends what brings a terminal of this size up to date, which is nothing if nothing changed. */
void screen_update(struct screen *screen, const struct scene *scene, struct tty_size size,
                   struct buffer *out);

/* Forgets what the terminal holds, leaving it zeroed. */
void screen_free(struct screen *screen);

#endif
