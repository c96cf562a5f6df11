/* When the devices are shown. The terminal stays as it is until the program first draws; from then
 * on the view has the whole screen, the console included, and it leaves both behind at the end. */
#ifndef PHOBOS_CLI_DEVICES_VIEW_H
#define PHOBOS_CLI_DEVICES_VIEW_H

#include "cli/devices/screen.h"
#include "cli/terminal.h"

struct view {
    struct terminal *terminal;
    const struct devices *devices; /* NULL if they are never to be shown */
    struct tty tty;
    uint64_t speed; /* for the status line */

    struct screen screen;
    struct pane console;
    struct buffer transcript; /* the console's text since the screen was taken */
    int64_t next_frame_us;
};

static inline bool view_is_open(const struct view *view)
{
    return view->tty.mode == TTY_SCREEN;
}

/* Takes note of text that the console gains. Unless the view is open, the caller prints it. */
void view_add_text(struct view *view, struct text text);

/* Draws a frame if one is due, opening the view if there is now something to see. With `reading`
 * the console has a cursor. */
enum stop view_refresh(struct view *view, bool reading, int64_t now_us);

/* Gives the terminal back, and prints the console's text and the last frame. */
void view_close(struct view *view);

#endif
