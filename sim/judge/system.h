/* The things that grading can want of an operating system. A caller that has none gives NULL
 * for the whole, or for a member. An assignment that needs what is missing is then refused. */
#ifndef PHOBOS_JUDGE_SYSTEM_H
#define PHOBOS_JUDGE_SYSTEM_H

#include "machine/system_pages.h"
#include "support/buffer.h"

#include <stdint.h>

enum judge_state {
    JUDGE_ACTIVE,
    JUDGE_ENDED,
    JUDGE_SILENT, /* for all the time that was allowed */
};

/* Runs a judge that is a command, not a MIPS program. */
struct judge_commands {
    /* Starts the command in `folder`, or in the current one if that is empty. NULL if it cannot. */
    void *(*start)(const char *const words[], size_t count, const char *folder);

    /* Waits until the command takes some of `*message`, which is moved past that, or until it
     * prints something, which is appended to `out`. Both count as JUDGE_ACTIVE. */
    enum judge_state (*exchange)(void *command, struct text *message, struct buffer *out,
                                 int timeout_ms);
    void (*stop)(void *command);
};

/* The zones that have names, such as "Europe/Oslo". A moment is in seconds since 1970 in UTC, and a
 * clock reading is in seconds since the zone's own clocks showed 1970. */
struct zone_database {
    bool (*has)(const char *name);
    int64_t (*moment_of)(const char *name, int64_t reading);
    int64_t (*reading_at)(const char *name, int64_t moment);
};

struct grading_system {
    const struct judge_commands *commands;
    const struct zone_database *zones;
    const struct system_pages *pages; /* for the JIT; without them a test only takes longer */

    /* The assignment is read for a student's own run. It is then never late, and a test that needs
     * what is missing is left out. */
    bool self_test;
};

#endif
