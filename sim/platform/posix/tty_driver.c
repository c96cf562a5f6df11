#include "platform/tty_driver.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* As things were before the keys were taken. */
static struct {
    bool has_settings;
    struct termios settings;
    sigset_t signals;
} before;

void tty_take_keys(bool echoes)
{
    sigset_t held;
    sigemptyset(&held);
    if (!echoes) {
        sigaddset(&held, SIGTSTP);
        sigaddset(&held, SIGQUIT);
    }
    sigprocmask(SIG_BLOCK, &held, &before.signals);

    /* A job in the background stops at this, and so reads the settings only once they are not the
     * shell's own. */
    tcdrain(STDIN_FILENO);
    before.has_settings = tcgetattr(STDIN_FILENO, &before.settings) == 0;
    if (!before.has_settings)
        return;
    struct termios by_key = before.settings;
    by_key.c_lflag &= ~(tcflag_t)(echoes ? ICANON : ICANON | ECHO);
    by_key.c_cc[VMIN] = 1;
    by_key.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &by_key);
}

void tty_give_back_keys(void)
{
    if (before.has_settings)
        tcsetattr(STDIN_FILENO, TCSANOW, &before.settings);
    sigprocmask(SIG_SETMASK, &before.signals, NULL);
}

bool tty_holds_signal(void)
{
    sigset_t pending;
    return sigpending(&pending) == 0 &&
           (sigismember(&pending, SIGTSTP) || sigismember(&pending, SIGQUIT));
}

void tty_drop_typed(void)
{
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
