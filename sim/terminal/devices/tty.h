/* Taking the terminal over, and giving it back as it was. */
#ifndef PHOBOS_TERMINAL_DEVICES_TTY_H
#define PHOBOS_TERMINAL_DEVICES_TTY_H

#include <signal.h>
#include <stdbool.h>
#include <termios.h>

enum tty_mode {
    TTY_USUAL,
    TTY_KEYS,   /* keys come at once, and are not echoed */
    TTY_SCREEN, /* that, and the alternate screen */
};

/* Zeroed, it is in the usual mode. */
struct tty {
    enum tty_mode mode;
    bool has_settings;
    struct termios settings;
    sigset_t signals;
};

/* Outside the usual mode Ctrl-Z and Ctrl-\ are held back until tty_obey_signals. */
void tty_set(struct tty *tty, enum tty_mode mode);

/* Lets any such signal act on a restored terminal. True if one did, so that the screen is blank. */
bool tty_obey_signals(struct tty *tty);

struct tty_size {
    int columns, rows;
};

struct tty_size tty_size(void);

#endif
