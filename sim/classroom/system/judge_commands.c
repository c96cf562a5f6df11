#include "classroom/system/judge_commands.h"

#include "platform/child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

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

static void *start(const char *const words[], size_t count, const char *folder)
{
    struct child *child = malloc(sizeof *child);
    if (child && child_start(child, execute, &(struct command_line){words, count, folder}))
        return child;
    free(child);
    return NULL;
}

/* It is ready both to write and to read, so that neither side can wait for the other for ever. */
static enum judge_state exchange(void *command, struct text *message, struct buffer *out,
                                 int timeout_ms)
{
    const struct child *child = command;
    struct pollfd wait = {child->socket, POLLIN};
    if (message->size > 0)
        wait.events |= POLLOUT;
    int ready = poll(&wait, 1, timeout_ms);
    if (ready < 0 && errno == EINTR)
        return JUDGE_ACTIVE;
    if (ready <= 0)
        return JUDGE_SILENT;
    if (!(wait.revents & POLLOUT))
        return child_receive(child, out) ? JUDGE_ACTIVE : JUDGE_ENDED;
    ssize_t count = send(wait.fd, message->data, message->size, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count >= 0)
        *message = text_from(*message, (size_t)count);
    else if (errno != EAGAIN) /* a judge that has decided need not read on */
        message->size = 0;
    return JUDGE_ACTIVE;
}

static void stop(void *command)
{
    child_kill(command);
    free(command);
}

const struct judge_commands judge_commands_of_system = {start, exchange, stop};
