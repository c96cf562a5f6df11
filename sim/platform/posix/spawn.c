/* Starting and ending child processes. */
#include "platform/child.h"
#include "support/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void stop_catching_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (signal(signals[i], SIG_DFL) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    }
}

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
        stop_catching_signals();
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

struct command_line {
    const char *const *words;
    size_t count;
    const char *folder;
};

static bool execute(void *context, int socket)
{
    const struct command_line *line = context;
    char **arguments = calloc(line->count + 1, sizeof *arguments);
    if (arguments && dup2(socket, STDIN_FILENO) >= 0 && dup2(socket, STDOUT_FILENO) >= 0 &&
        (!*line->folder || chdir(line->folder) == 0)) {
        memcpy(arguments, line->words, line->count * sizeof *arguments);
        signal(SIGPIPE, SIG_DFL);
        execvp(arguments[0], arguments);
    }
    free(arguments);
    return false;
}

bool child_start_command(struct child *child, const char *const words[], size_t count,
                         const char *folder)
{
    if (!child_start(child, execute, &(struct command_line){words, count, folder}))
        return false;
    fcntl(child->socket, F_SETFL, O_NONBLOCK);
    return true;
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

void child_set_watchdog(unsigned seconds)
{
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
}

void child_confine(int socket, unsigned seconds)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (socket != STDERR_FILENO)
        close(STDERR_FILENO);
}
