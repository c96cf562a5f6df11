/* Talking over a child's socket. Each system's spawn.c starts and ends children. */
#include "platform/child.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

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

enum child_activity child_exchange(const struct child *child, struct text *message,
                                   struct buffer *out, int timeout_ms)
{
    struct pollfd wait = {child->socket, POLLIN};
    if (message->size > 0)
        wait.events |= POLLOUT;
    int ready = poll(&wait, 1, timeout_ms);
    if (ready < 0 && errno == EINTR)
        return CHILD_ACTIVE;
    if (ready <= 0)
        return CHILD_SILENT;
    if (!(wait.revents & POLLOUT))
        return child_receive(child, out) ? CHILD_ACTIVE : CHILD_CLOSED;
    ssize_t count = write(wait.fd, message->data, message->size);
    if (count >= 0)
        *message = text_from(*message, (size_t)count);
    else if (errno != EAGAIN) /* a command that has decided need not read on */
        message->size = 0;
    return CHILD_ACTIVE;
}

void child_await_any(const struct child *const children[], bool ready[], size_t count,
                     int timeout_ms)
{
    memset(ready, 0, count * sizeof *ready);
    struct pollfd *waits = calloc(count, sizeof *waits);
    if (!waits)
        return;
    for (size_t i = 0; i < count; i++)
        waits[i] = (struct pollfd){children[i] ? children[i]->socket : -1, POLLIN};
    if (poll(waits, (nfds_t)count, timeout_ms) > 0) {
        for (size_t i = 0; i < count; i++)
            ready[i] = waits[i].revents != 0;
    }
    free(waits);
}

bool child_hear_parent(int socket, void *bytes, size_t size)
{
    for (size_t have = 0; have < size;) {
        ssize_t count = read(socket, (char *)bytes + have, size - have);
        if (count > 0)
            have += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}
