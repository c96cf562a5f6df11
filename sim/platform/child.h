/* Child processes. Each is joined to its parent by one socket, which carries bytes both ways. */
#ifndef PHOBOS_PLATFORM_CHILD_H
#define PHOBOS_PLATFORM_CHILD_H

#include "support/buffer.h"

/* Zeroed, it is not running. */
struct child {
    int pid, socket;
};

/* Starts a copy of this process, which calls `work` with its end of the socket and then exits, with
 * success if that returned true. False, with errno set, if the system would not start one. */
bool child_start(struct child *child, bool (*work)(void *context, int socket), void *context);

/* Waits for the child to write, and appends what it wrote. False once it has closed its end. */
bool child_receive(const struct child *child, struct buffer *out);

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

#endif
