/* When the devices are shown. The terminal stays as it is until the program first draws; from then
 * on the stage has the whole screen, the console included, and it leaves both behind at the end. */
#ifndef PHOBOS_TERMINAL_DEVICES_STAGE_H
#define PHOBOS_TERMINAL_DEVICES_STAGE_H

#include "terminal/devices/scene.h"
#include "terminal/terminal.h"

struct stage {
    struct terminal *terminal;
    const struct devices *devices; /* NULL if they are never to be shown */
    struct tty tty;
    uint64_t speed; /* for the status line */

    struct scene scene;
    struct scrollback console;
    struct buffer transcript; /* the console's text since the screen was taken */
    int64_t next_frame_us;
};

static inline bool stage_is_open(const struct stage *stage)
{
    return stage->tty.mode == TTY_SCREEN;
}

/* Takes note of text that the console gains. Unless the stage is open, the caller prints it. */
void stage_add_text(struct stage *stage, struct text text);

/* Draws a frame if one is due, opening the stage if there is now something to see. With `reading`
 * the console has a cursor. */
enum stop stage_refresh(struct stage *stage, bool reading, int64_t now_us);

/* Gives the terminal back, and prints the console's text and the last frame. */
void stage_close(struct stage *stage);

#endif
