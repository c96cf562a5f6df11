#include "platform/interrupt.h"

#include "platform/disk.h"
#include "platform/node/imports.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>

void interrupt_catch(void)
{
    node_catch_signals();
}

/* Node always does. */
void interrupt_ignore_write_signals(void)
{
}

void interrupt_hold(void)
{
    node_hold_signals(true);
}

void interrupt_release(void)
{
    node_hold_signals(false);
}

int interrupt_pending(void)
{
    return node_pending_signal();
}

void interrupt_clear(void)
{
    node_clear_signal();
}

/* The host's poll fails at any signal that has come since the last, so none is missed. */
bool interrupt_wait(int descriptor, int64_t timeout_ms)
{
    if (interrupt_pending())
        return false;
    if (timeout_ms > INT_MAX)
        timeout_ms = INT_MAX;
    int ready = poll(&(struct pollfd){descriptor, POLLIN}, 1, (int)timeout_ms);
    return ready > 0 || (ready < 0 && errno != EINTR);
}

/* A write cannot be cut short here, so after a signal the host ends a process that stalls in one.
 */
int interrupt_write_all(int descriptor, struct text bytes)
{
    return disk_write_all(descriptor, bytes);
}
