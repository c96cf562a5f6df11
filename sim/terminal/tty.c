#include "terminal/tty.h"

#include "platform/disk.h"

void tty_set(struct tty *tty, enum tty_mode mode)
{
    if (mode == tty->mode)
        return;
    if (tty->mode == TTY_SCREEN)
        disk_write_all(STD_OUTPUT, text_of("\033[m\033[?7h\033[?25h\033[?1049l"));
    if (tty->mode != TTY_USUAL && (mode == TTY_USUAL || mode == TTY_ECHOED_KEYS)) {
        tty_give_back_keys();
        tty->mode = TTY_USUAL;
    }
    if (tty->mode == TTY_USUAL && mode != TTY_USUAL)
        tty_take_keys(mode == TTY_ECHOED_KEYS);
    if (mode == TTY_SCREEN) {
        /* The alternate screen, with no cursor and no wrapping at the right edge. */
        disk_write_all(STD_OUTPUT, text_of("\033[?1049h\033[?25l\033[?7l"));
        tty->is_blank = true;
    }
    tty->mode = mode;
}

void tty_obey_signals(struct tty *tty)
{
    enum tty_mode mode = tty->mode;
    if (mode == TTY_USUAL || !tty_holds_signal())
        return;
    tty_set(tty, TTY_USUAL);
    tty_set(tty, mode);
}

void tty_discard_keys(const struct tty *tty)
{
    if (tty->mode != TTY_USUAL)
        tty_drop_typed();
}
