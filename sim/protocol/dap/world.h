/* The Host of the program that is being debugged. It never waits: it refuses, and says until when.
 */
#ifndef PHOBOS_PROTOCOL_DAP_WORLD_H
#define PHOBOS_PROTOCOL_DAP_WORLD_H

#include "system/host.h"

struct adapter;

struct dap_world {
    struct host host;
    struct host audience; /* of a replay, which it lets sleep and sound as the first run did */
    struct adapter *adapter;
    const char *folder; /* where the program's relative file names start from */

    bool asleep; /* a sleep has been refused, and is over when it is next asked for */

    /* What the program has printed, played, read or written since this was last zeroed. Past a
     * limit the Host refuses, so that no loop of large syscalls keeps the client waiting. */
    size_t console_bytes, file_bytes;
};

struct dap_world dap_world_make(struct adapter *adapter);

/* Whether the program has printed all that the client should get at once. */
bool dap_world_is_flooded(const struct dap_world *world);

/* The time of day in milliseconds, which may jump either way. */
int64_t dap_world_clock(const struct dap_world *world);

#endif
