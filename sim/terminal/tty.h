/* Taking the terminal over, and giving it back as it was.
 *
 * Nothing else in phobos sets the terminal's mode. Curses, under the debugger's screen, and
 * libedit, at its prompt, must set it themselves, and the mode here stays TTY_USUAL while they do.
 */
#ifndef PHOBOS_TERMINAL_TTY_H
#define PHOBOS_TERMINAL_TTY_H

#include "platform/std_stream.h"
#include "platform/tty_driver.h"

enum tty_mode {
    TTY_USUAL,
    TTY_ECHOED_KEYS, /* keys come at once, without Enter; it may be left only for TTY_USUAL */
    TTY_KEYS,        /* keys come at once, and are not echoed */
    TTY_SCREEN,      /* that, and the alternate screen */
};

/* Zeroed, it is in the usual mode. */
struct tty {
    enum tty_mode mode;
    bool is_blank; /* set whenever the alternate screen starts empty */
};

/* In TTY_KEYS and TTY_SCREEN, Ctrl-Z and Ctrl-\ are held back until tty_obey_signals. */
void tty_set(struct tty *tty, enum tty_mode mode);

/* Lets any such signal act on a restored terminal. */
void tty_obey_signals(struct tty *tty);

/* Outside the usual mode, drops what has been typed and not read. */
void tty_discard_keys(const struct tty *tty);

#endif
