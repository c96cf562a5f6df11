/* Child processes. Each is joined to its parent by one socket, which carries bytes both ways.
 * Writing to one that has ended needs interrupt_ignore_write_signals. */
#ifndef PHOBOS_PLATFORM_CHILD_H
#define PHOBOS_PLATFORM_CHILD_H

#include "support/buffer.h"

/* Zeroed, it is not running. */
struct child {
    int pid, socket;
};

/* Starts a copy of this process, which calls `work` with its end of the socket and then exits, with
 * success if that returned true. Signals that this process catches simply end the copy. False, with
 * errno set, if the system would not start one. */
bool child_start(struct child *child, bool (*work)(void *context, int socket), void *context);

/* Likewise starts a command in `folder`, or here if that is empty, with the socket as its standard
 * input and output. A command that cannot be run ends at once. */
bool child_start_command(struct child *child, const char *const words[], size_t count,
                         const char *folder);

/* Waits for the child to write, and appends what it wrote. False once it has closed its end. */
bool child_receive(const struct child *child, struct buffer *out);

enum child_activity {
    CHILD_ACTIVE,
    CHILD_CLOSED,
    CHILD_SILENT, /* for all the time that was allowed */
};

/* Waits until a command takes some of `*message`, which is moved past that, or until it writes
 * something, which is appended to `out`. So neither side can wait for the other for ever. */
enum child_activity child_exchange(const struct child *child, struct text *message,
                                   struct buffer *out, int timeout_ms);

/* Waits until child_receive would not wait for some of `children`, and sets `ready` for each. An
 * item may be NULL. A signal or the timeout ends the wait with none ready. */
void child_await_any(const struct child *const children[], bool ready[], size_t count,
                     int timeout_ms);

enum child_end {
    CHILD_SUCCEEDED,
    CHILD_FAILED,
    CHILD_LOST, /* the system does not say */
};

/* Waits for the child to end, and leaves it zeroed. */
enum child_end child_wait(struct child *child);

/* Ends the child at once, and leaves it zeroed. Returns a few words on how it ended, which tell of
 * its own death if it was dead already. */
const char *child_kill(struct child *child);

/* The rest is for a copy to call. */

/* Waits for exactly `size` bytes from the parent. False if they will not come. */
bool child_hear_parent(int socket, void *bytes, size_t size);

/* Has this process ended after so many seconds, or never if that is 0. */
void child_set_watchdog(unsigned seconds);

/* Has this process ended once it has computed for so many seconds. However it ends, it will leave
 * no message on the terminal and no core file. */
void child_confine(int socket, unsigned seconds);

#endif
