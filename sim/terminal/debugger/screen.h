/* The full-screen front end, shared by its three files: screen.c takes the user's keys,
 * screen_host.c serves the program, and screen_draw.c paints. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_SCREEN_H
#define PHOBOS_TERMINAL_DEBUGGER_SCREEN_H

#include "platform/real_world.h"
#include "terminal/debugger/front_end_parts.h"
#include "terminal/debugger/layout.h"
#include "terminal/debugger/live_keys.h"

struct screen {
    struct host host;
    const struct front_end *front_end;
    struct interpreter interpreter;
    struct layout layout;
    bool hex, instructions, bitmap_used;

    struct line_editor command;
    struct buffer log; /* commands and what they said */
    size_t latest;     /* where the latest answer starts in it */
    int log_scroll;    /* rows of a long answer that are above the top */
    int log_rows;      /* that it was last given */
    bool log_overflows;

    bool running, waiting; /* a command is under way; the program wants input */
    int64_t drawn_ms;
    struct line_editor input;
    struct buffer unread; /* the rest of a line that the program has begun */
    struct live_keys keys;
    struct real_world world;
};

/* A key that stands for a command or a switch, for the bottom row. */
struct shortcut {
    int number; /* of its function key */
    const char *label, *command;
};

extern const struct shortcut shortcuts[];

enum stop screen_serve(struct host *self, const struct request *request, struct reply *reply);
void screen_draw(struct screen *screen);

/* Scrolls `pane` if `key` is one for that. */
bool screen_scroll(struct screen *screen, enum pane_id pane, int key);

#endif
