#include "classroom/system/zones.h"

#include "platform/zone.h"

enum {
    DAY_SECONDS = 24 * 60 * 60
};

static int64_t offset_for_reading(const struct zone *zone, int64_t reading)
{
    struct local_time before = zone_time_at(zone, reading - DAY_SECONDS);
    struct local_time after = zone_time_at(zone, reading - before.offset);
    if (zone_time_at(zone, reading - after.offset).offset == after.offset)
        return after.offset;

    /* The reading was skipped. Ireland and Morocco call their winter time daylight saving, and for
     * them mktime, which earlier releases graded by, takes the clocks to have gone forward. */
    if (before.is_daylight && !after.is_daylight)
        return after.offset;
    return before.offset;
}

static bool has_zone(const char *name)
{
    struct zone *zone = zone_new(name);
    bool known = zone != NULL;
    zone_free(zone);
    return known;
}

static int64_t moment_of(const char *name, int64_t reading)
{
    struct zone *zone = zone_new(name);
    int64_t offset = zone ? offset_for_reading(zone, reading) : 0;
    zone_free(zone);
    return reading - offset;
}

static int64_t reading_at(const char *name, int64_t moment)
{
    struct zone *zone = zone_new(name);
    int64_t offset = zone ? zone_time_at(zone, moment).offset : 0;
    zone_free(zone);
    return moment + offset;
}

const struct zone_database zones_of_system = {has_zone, moment_of, reading_at};
