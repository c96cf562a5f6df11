/* Ctrl-C and its kin, turned into a flag so that a run can stop in good order. */
#ifndef PHOBOS_PLATFORM_INTERRUPT_H
#define PHOBOS_PLATFORM_INTERRUPT_H

#include "support/text.h"

#include <stdbool.h>
#include <stdint.h>

/* From now on SIGINT, SIGTERM and SIGHUP only raise the flag, unless they were being ignored. */
void interrupt_catch(void);

/* From now on a closed pipe or a size limit is a failed write, and not a signal. */
void interrupt_ignore_write_signals(void);

/* Between these two, which do not nest, no signal ends the process. */
void interrupt_hold(void);
void interrupt_release(void);

enum {
    INTERRUPT_BY_KEY = 2 /* SIGINT, as every system numbers it */
};

/* The signal that raised the flag, or 0. */
int interrupt_pending(void);
void interrupt_clear(void);

enum {
    WAIT_FOREVER = -1
};

/* Waits until `descriptor` (-1 for none) can be read, `timeout_ms` pass or any signal comes.
 * Returns whether it can be read. A raised flag is never missed, and ends the wait at once. */
bool interrupt_wait(int descriptor, int64_t timeout_ms);

/* As disk_write_all, but with the flag raised it gives up with EINTR on a reader that has stalled.
 */
int interrupt_write_all(int descriptor, struct text bytes);

#endif
