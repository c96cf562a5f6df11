#include "classroom/system/zones.h"

#include "platform/disk.h"

#include <stdlib.h>
#include <time.h>

void zones_add_path(struct buffer *out, const char *name)
{
    const char *folder = getenv("TZDIR");
    buffer_printf(out, "%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
}

static bool has_zone(const char *name)
{
    struct buffer path = {0}, rules = {0};
    zones_add_path(&path, name);
    bool known = !strchr(name, '.') && name[0] != '/' &&
                 disk_reader.read(NULL, buffer_string(&path), 1 << 20, &rules) == READ_OK &&
                 text_starts_with(buffer_text(&rules), "TZif");
    buffer_free(&path);
    buffer_free(&rules);
    return known;
}

/* Makes `zone` the C library's, and returns the setting to give to leave_zone. */
static char *enter_zone(const char *zone)
{
    const char *current = getenv("TZ");
    char *before = current ? strdup(current) : NULL;
    setenv("TZ", zone, 1);
    tzset();
    return before;
}

static void leave_zone(char *before)
{
    if (before)
        setenv("TZ", before, 1);
    else
        unsetenv("TZ");
    free(before);
}

static int64_t moment_of(const char *zone, int64_t reading)
{
    struct tm civil = {0};
    gmtime_r(&(time_t){reading}, &civil);
    char *before = enter_zone(zone);

    /* mktime's choice in the hour that comes twice depends on its last call, so that is fixed: an
     * unambiguous time of the day before. */
    struct tm eve = civil;
    eve.tm_mday--;
    eve.tm_hour = 12;
    eve.tm_isdst = civil.tm_isdst = -1;
    mktime(&eve);
    time_t moment = mktime(&civil);
    leave_zone(before);
    return moment;
}

static int64_t reading_at(const char *zone, int64_t moment)
{
    char *before = enter_zone(zone);
    struct tm civil = {0};
    localtime_r(&(time_t){moment}, &civil);
    leave_zone(before);
    return timegm(&civil);
}

const struct zone_database zones_of_system = {has_zone, moment_of, reading_at};
