/* The settings of the terminal, which belong to the whole process. */
#ifndef PHOBOS_PLATFORM_TTY_DRIVER_H
#define PHOBOS_PLATFORM_TTY_DRIVER_H

#include <stdbool.h>

/* Between these two, which do not nest, keys come at once and without Enter. Unless it `echoes`,
 * Ctrl-Z and Ctrl-\ are held back, and act when the keys are given back. */
void tty_take_keys(bool echoes);
void tty_give_back_keys(void);

bool tty_holds_signal(void);

/* Drops what has been typed and not read. */
void tty_drop_typed(void);

/* Whether the output is a terminal that shows what is typed. */
bool tty_echoes(void);

struct tty_size {
    int columns, rows;
};

struct tty_size tty_size(void);

#endif
