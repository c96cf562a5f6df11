#include "platform/interrupt.h"

#include "platform/disk.h"
#include "support/compiler.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/select.h>

enum {
    PATIENCE_MS = 500
};

static const int caught[] = {SIGINT, SIGTERM, SIGHUP};

static volatile sig_atomic_t pending;
static sigset_t blocked_before_hold;

static void on_signal(int number)
{
    if (number != SIGCONT)
        pending = number;
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal}, before;
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        if (sigaction(caught[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(caught[i], &action, NULL);
    }
    /* After Ctrl-Z the shell has reset the terminal, so whoever waits on it should look again. */
    action.sa_flags = SA_RESTART;
    sigaction(SIGCONT, &action, NULL);
}

void interrupt_ignore_write_signals(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_hold(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &blocked_before_hold);
}

void interrupt_release(void)
{
    sigprocmask(SIG_SETMASK, &blocked_before_hold, NULL);
}

int interrupt_pending(void)
{
    return pending;
}

void interrupt_clear(void)
{
    pending = 0;
}

bool interrupt_wait(int descriptor, int64_t timeout_ms)
{
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        sigaddset(&blocked, caught[i]);
    fd_set readable;
    FD_ZERO(&readable);
    if (descriptor >= 0)
        FD_SET(descriptor, &readable);
    struct timespec timeout = {(time_t)(timeout_ms / 1000), (long)(timeout_ms % 1000 * 1000000)};

    sigprocmask(SIG_BLOCK, &blocked, &before);
    int ready = pending ? 0
                        : pselect(descriptor + 1, &readable, NULL, NULL,
                                  timeout_ms < 0 ? NULL : &timeout, &before);
    bool broken = ready < 0 && errno != EINTR; /* reading it will not wait either */
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ready > 0 || broken;
}

int interrupt_write_all(int descriptor, struct text bytes)
{
    int error = 0;
    while (!error && bytes.size > 0) {
        int ready = pending ? poll(&(struct pollfd){descriptor, POLLOUT}, 1, PATIENCE_MS) : 1;
        if (ready > 0) /* a pipe that is ready takes PIPE_BUF bytes without waiting */
            error = disk_write_some(descriptor, &bytes, pending ? PIPE_BUF : bytes.size);
        else if (ready == 0 || errno != EINTR)
            error = EINTR;
    }
    return error;
}
