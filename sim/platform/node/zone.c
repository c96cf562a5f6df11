/* Zones are those of Node's own copy of the tz database, since only some systems have its files. */
#include "platform/zone.h"

#include "platform/node/imports.h"

#include <stdlib.h>

struct zone {
    const char *name;
};

struct zone *zone_new(const char *name)
{
    struct zone *zone = node_has_zone(name) ? malloc(sizeof *zone) : NULL;
    if (zone)
        zone->name = name;
    return zone;
}

void zone_free(struct zone *zone)
{
    free(zone);
}

struct local_time zone_time_at(const struct zone *zone, int64_t moment)
{
    struct local_time time;
    time.offset = node_zone_offset(zone->name, (double)moment, &time.is_daylight);
    return time;
}

bool zone_load_file(const char *name, struct buffer *out, struct buffer *error)
{
    (void)out;
    return buffer_fail(error, "Node has no file for the time zone %s", name);
}
