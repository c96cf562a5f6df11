/* The system's time zones, by names such as "Europe/Oslo". */
#ifndef PHOBOS_PLATFORM_ZONE_H
#define PHOBOS_PLATFORM_ZONE_H

#include "support/buffer.h"

#include <stdint.h>

struct zone;

struct local_time {
    int64_t offset; /* in seconds ahead of UTC */

    /* It need be right only where the clocks go back for daylight saving, as the tz database says
     * that Ireland's and Morocco's do. */
    bool is_daylight;
};

/* NULL if there is no such zone, or no memory. `name` must outlive it. */
struct zone *zone_new(const char *name);
void zone_free(struct zone *zone);

/* `moment` is in seconds since 1970 in UTC. */
struct local_time zone_time_at(const struct zone *zone, int64_t moment);

/* Appends the zone's file in the tz database. If it cannot, it appends the cause to `error`. */
bool zone_load_file(const char *name, struct buffer *out, struct buffer *error);

#endif
