#include "terminal/tty.h"

#include "platform/disk.h"

#include <sys/ioctl.h>
#include <unistd.h>

static void take_keys(struct tty *tty, bool echoes)
{
    sigset_t held;
    sigemptyset(&held);
    if (!echoes) {
        sigaddset(&held, SIGTSTP);
        sigaddset(&held, SIGQUIT);
    }
    sigprocmask(SIG_BLOCK, &held, &tty->signals);

    /* A job in the background stops at this, and so reads the settings only once they are not the
     * shell's own. */
    tcdrain(STDIN_FILENO);
    tty->has_settings = tcgetattr(STDIN_FILENO, &tty->settings) == 0;
    if (!tty->has_settings)
        return;
    struct termios by_key = tty->settings;
    by_key.c_lflag &= ~(tcflag_t)(echoes ? ICANON : ICANON | ECHO);
    by_key.c_cc[VMIN] = 1;
    by_key.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &by_key);
}

static void give_back_keys(struct tty *tty)
{
    if (tty->has_settings)
        tcsetattr(STDIN_FILENO, TCSANOW, &tty->settings);
    sigprocmask(SIG_SETMASK, &tty->signals, NULL);
}

void tty_set(struct tty *tty, enum tty_mode mode)
{
    if (mode == tty->mode)
        return;
    if (tty->mode == TTY_SCREEN)
        disk_write_all(STDOUT_FILENO, text_of("\033[m\033[?7h\033[?25h\033[?1049l"));
    if (tty->mode != TTY_USUAL && (mode == TTY_USUAL || mode == TTY_ECHOED_KEYS)) {
        give_back_keys(tty);
        tty->mode = TTY_USUAL;
    }
    if (tty->mode == TTY_USUAL && mode != TTY_USUAL)
        take_keys(tty, mode == TTY_ECHOED_KEYS);
    if (mode == TTY_SCREEN) {
        /* The alternate screen, with no cursor and no wrapping at the right edge. */
        disk_write_all(STDOUT_FILENO, text_of("\033[?1049h\033[?25l\033[?7l"));
        tty->is_blank = true;
    }
    tty->mode = mode;
}

void tty_obey_signals(struct tty *tty)
{
    sigset_t pending;
    enum tty_mode mode = tty->mode;
    if (mode == TTY_USUAL || sigpending(&pending) != 0 ||
        (!sigismember(&pending, SIGTSTP) && !sigismember(&pending, SIGQUIT)))
        return;
    tty_set(tty, TTY_USUAL);
    tty_set(tty, mode);
}

void tty_discard_keys(const struct tty *tty)
{
    if (tty->mode != TTY_USUAL)
        tcflush(STDIN_FILENO, TCIFLUSH);
}

bool tty_echoes(void)
{
    struct termios settings;
    return tcgetattr(STDOUT_FILENO, &settings) == 0 && (settings.c_lflag & ECHO);
}

struct tty_size tty_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (struct tty_size){80, 24};
    return (struct tty_size){size.ws_col, size.ws_row};
}
