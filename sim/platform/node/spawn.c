/* Starting and ending children, which are threads of Node's unless they are commands. */
#include "platform/child.h"
#include "platform/node/imports.h"

/* A thread cannot tell its own processor time, and others may be sharing the processor. */
enum {
    WALL_SECONDS_PER_SECOND = 3
};

NODE_EXPORT(child_enter)
bool child_enter(bool (*work)(void *context, int socket), void *context, int socket);

bool child_enter(bool (*work)(void *context, int socket), void *context, int socket)
{
    return work(context, socket);
}

bool child_start(struct child *child, bool (*work)(void *context, int socket), void *context)
{
    int socket = node_start_copy(work, context);
    *child = (struct child){socket, socket};
    return true;
}

bool child_start_command(struct child *child, const char *const words[], size_t count,
                         const char *folder)
{
    int socket = node_start_command(words, count, folder);
    *child = (struct child){socket, socket};
    return true;
}

enum child_end child_wait(struct child *child)
{
    bool succeeded = node_end_child(child->socket, false);
    *child = (struct child){0};
    return succeeded ? CHILD_SUCCEEDED : CHILD_FAILED;
}

const char *child_kill(struct child *child)
{
    node_end_child(child->socket, true);
    *child = (struct child){0};
    return "it exited";
}

void child_set_watchdog(unsigned seconds)
{
    node_set_watchdog(seconds);
}

void child_confine(int socket, unsigned seconds)
{
    (void)socket;
    node_set_watchdog(seconds * WALL_SECONDS_PER_SECOND);
}
