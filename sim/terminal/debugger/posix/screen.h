/* The full-screen front end, shared by its three files: screen.c takes the user's keys,
 * screen_host.c serves the terminal, and screen_draw.c paints. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_POSIX_SCREEN_H
#define PHOBOS_TERMINAL_DEBUGGER_POSIX_SCREEN_H

#include "terminal/debugger/posix/layout.h"
#include "terminal/debugger/shell.h"

struct debug_screen {
    struct screen screen;
    struct shell *shell;
    struct layout layout;
    bool hex, instructions, bitmap_used;

    struct line_editor command;
    int recalled;      /* how far back in the history it is */
    struct buffer log; /* commands and what they said */
    size_t latest;     /* where the latest answer starts in it */
    int log_scroll;    /* rows of a long answer that are above the top */
    int log_rows;      /* that it was last given */
    bool log_overflows;

    bool running, waiting; /* a command is under way; the program wants input */
    int64_t drawn_ms;
    struct {
        uint64_t steps, slept_ms;
    } polled; /* how far the program was when it last looked for a key */
};

/* A key that stands for a command or a switch, for the bottom row. */
struct shortcut {
    int number; /* of its function key */
    const char *label, *command;
};

extern const struct shortcut debug_screen_shortcuts[];
extern const struct screen debug_screen_callbacks;

void debug_screen_draw(struct debug_screen *screen);

/* Scrolls `pane` if `key` is one for that. */
bool debug_screen_scroll(struct debug_screen *screen, enum pane_id pane, int key);

#endif
