#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

bool child_start(struct child *child, bool (*work)(void *context, int socket), void *context)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        _exit(work(context, ends[1]) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int cause = errno;
    close(ends[1]);
    if (pid < 0)
        close(ends[0]);
    else
        *child = (struct child){pid, ends[0]};
    errno = cause;
    return pid > 0;
}

bool child_receive(const struct child *child, struct buffer *out)
{
    char chunk[1 << 16];
    for (;;) {
        ssize_t count = read(child->socket, chunk, sizeof chunk);
        if (count > 0)
            buffer_add(out, chunk, (size_t)count);
        if (count >= 0 || errno != EINTR)
            return count > 0;
    }
}

/* False if the system gives no status. */
static bool reap(struct child *child, int *status)
{
    pid_t pid = child->pid;
    close(child->socket);
    *child = (struct child){0};
    while (waitpid(pid, status, 0) < 0) {
        if (errno != EINTR)
            return false;
    }
    return true;
}

enum child_end child_wait(struct child *child)
{
    int status;
    if (!reap(child, &status))
        return CHILD_LOST;
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS ? CHILD_SUCCEEDED
                                                                    : CHILD_FAILED;
}

const char *child_kill(struct child *child)
{
    int status;
    kill(child->pid, SIGKILL);
    if (reap(child, &status) && WIFSIGNALED(status))
        return strsignal(WTERMSIG(status));
    return "it exited";
}
