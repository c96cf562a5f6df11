/* Zones are read from the tz database in TZDIR or /usr/share/zoneinfo, whose files are in the
 * format TZif, of RFC 8536. The C library reads one only by making it the zone of the whole
 * process, and GLib 2.74 misreads Ireland's yearly rule. */
#include "platform/zone.h"

#include "platform/disk.h"
#include "support/search.h"

#include <stdlib.h>
#include <time.h>

enum {
    MOST_ZONE_BYTES = 1 << 20,
    HEADER_BYTES = 44,
    TYPE_BYTES = 6, /* an offset of four, whether it is daylight saving time, and a name's index */
    HOUR_SECONDS = 60 * 60,
    DAY_SECONDS = 24 * HOUR_SECONDS,
    ANY_WEEKDAY = -1,
};

/* Each year, this comes on the first such weekday from the given day on. */
struct yearly_change {
    int month, day, weekday;
    int64_t seconds; /* after midnight, on the clocks as they were */
};

/* A zone lists the moments of its transitions, each with the index of the type of local time that
 * then begins. After the last, the rule in the file's footer holds. */
struct zone {
    struct buffer file;
    const unsigned char *moments, *indices, *types;
    size_t count, moment_bytes;

    bool has_rule, has_daylight;
    struct local_time standard, daylight;
    struct yearly_change start, end;
};

bool zone_load_file(const char *name, struct buffer *out, struct buffer *error)
{
    const char *folder = getenv("TZDIR");
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
    bool loaded = disk_load(buffer_string(&path), MOST_ZONE_BYTES, out, error);
    buffer_free(&path);
    return loaded;
}

static bool skip(char **at, char c)
{
    if (**at != c)
        return false;
    ++*at;
    return true;
}

/* The cast keeps a damaged file's numbers too small to overflow. */
static int read_number(char **at)
{
    return (int16_t)strtol(*at, at, 10);
}

/* Reads a time such as 2, -1 or 3:45 as seconds. */
static int64_t read_clock(char **at)
{
    bool negative = skip(at, '-');
    int seconds = read_number(at) * HOUR_SECONDS;
    if (skip(at, ':'))
        seconds += read_number(at) * 60;
    if (skip(at, ':'))
        seconds += read_number(at);
    return negative ? -seconds : seconds;
}

/* A name is letters, or anything between < and >. */
static void skip_name(char **at)
{
    if (skip(at, '<')) {
        *at += strcspn(*at, ">");
        skip(at, '>');
    }
    while (isalpha((unsigned char)**at))
        ++*at;
}

static struct yearly_change read_change(char **at)
{
    struct yearly_change change = {1, 1, ANY_WEEKDAY, .seconds = (int64_t)2 * HOUR_SECONDS};
    skip(at, ',');
    if (skip(at, 'M')) { /* month.week.weekday, in which week 5 is the month's last seven days */
        change.month = read_number(at);
        int week = skip(at, '.') ? read_number(at) : 1;
        change.weekday = skip(at, '.') ? read_number(at) : 0;
        change.day = 7 * week - 6;
        if (week == 5) {
            change.month++;
            change.day = -6;
        }
    } else if (skip(at, 'J')) { /* a day of the year, of which 60 is always 1 March */
        change.day = read_number(at);
        if (change.day >= 60) {
            change.month = 3;
            change.day -= 59;
        }
    } else { /* a day of the year, from 0 */
        change.day = read_number(at) + 1;
    }
    if (skip(at, '/'))
        change.seconds = read_clock(at);
    return change;
}

/* Reads a line such as "CET-1CEST,M3.5.0,M10.5.0/3", whose offsets are behind UTC. */
static bool read_rule(struct zone *zone, char *at)
{
    zone->has_rule = *at != '\n';
    if (!zone->has_rule)
        return true;
    skip_name(&at);
    zone->standard.offset = -read_clock(&at);
    zone->has_daylight = *at != '\n';
    if (!zone->has_daylight)
        return true;
    skip_name(&at);
    zone->daylight = (struct local_time){zone->standard.offset + HOUR_SECONDS, true};
    if (*at != ',')
        zone->daylight.offset = -read_clock(&at);
    zone->start = read_change(&at);
    zone->end = read_change(&at);
    return *at == '\n';
}

/* A signed number of four or eight bytes, the highest first. */
static int64_t number_at(const unsigned char *bytes, size_t size)
{
    int64_t number = bytes[0] < 0x80 ? 0 : -1;
    for (size_t i = 0; i < size; i++)
        number = number * 256 + bytes[i];
    return number;
}

/* Reads the header and the tables at `*offset` in the file, and moves that past them. */
static bool read_tables(struct zone *zone, size_t *offset, size_t moment_bytes)
{
    struct text rest = text_from(buffer_text(&zone->file), *offset);
    if (rest.size < HEADER_BYTES || !text_starts_with(rest, "TZif"))
        return false;
    const unsigned char *header = (const unsigned char *)rest.data;

    /* The header ends with how many entries each of six tables has. Only two are needed. */
    const size_t entry_bytes[] = {1, 1, moment_bytes + 4, moment_bytes + 1, TYPE_BYTES, 1};
    uint64_t counts[COUNT_OF(entry_bytes)], size = HEADER_BYTES;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        counts[i] = (uint32_t)number_at(header + 20 + 4 * i, 4);
        size += counts[i] * entry_bytes[i];
    }
    uint64_t transition_count = counts[3], type_count = counts[4];
    if (size > rest.size || type_count == 0)
        return false;
    *offset += (size_t)size;
    zone->count = (size_t)transition_count;
    zone->moment_bytes = moment_bytes;
    zone->moments = header + HEADER_BYTES;
    zone->indices = zone->moments + zone->count * moment_bytes;
    zone->types = zone->indices + zone->count;
    for (size_t i = 0; i < zone->count; i++) {
        if (zone->indices[i] >= type_count)
            return false;
    }
    return true;
}

/* The first version of the format has moments of four bytes. Later ones go on to give the tables
 * again with eight, and then the rule. */
static bool read_zone(struct zone *zone)
{
    size_t offset = 0;
    if (!read_tables(zone, &offset, 4))
        return false;
    if (zone->file.data[4] == '\0')
        return true;
    return read_tables(zone, &offset, 8) && zone->file.data[offset] == '\n' &&
           read_rule(zone, zone->file.data + offset + 1);
}

struct zone *zone_new(const char *name)
{
    if (strchr(name, '.') || name[0] == '/')
        return NULL;
    struct zone *zone = calloc(1, sizeof *zone);
    struct buffer error = {0};
    bool ok = zone && zone_load_file(name, &zone->file, &error) && read_zone(zone);
    buffer_free(&error);
    if (ok)
        return zone;
    zone_free(zone);
    return NULL;
}

void zone_free(struct zone *zone)
{
    if (zone)
        buffer_free(&zone->file);
    free(zone);
}

/* The clock reading at which a change comes in a year, which is counted as in a struct tm. */
static int64_t reading_of_change(struct yearly_change change, int year)
{
    struct tm date = {.tm_year = year, .tm_mon = change.month - 1, .tm_mday = change.day};
    int64_t reading = timegm(&date) + change.seconds;
    if (change.weekday != ANY_WEEKDAY)
        reading += (int64_t)((change.weekday - date.tm_wday + 7) % 7) * DAY_SECONDS;
    return reading;
}

static struct local_time time_by_rule(const struct zone *zone, int64_t moment)
{
    if (!zone->has_daylight)
        return zone->standard;
    struct tm date = {0};
    gmtime_r(&(time_t){moment + zone->standard.offset}, &date);
    int64_t start = reading_of_change(zone->start, date.tm_year) - zone->standard.offset;
    int64_t end = reading_of_change(zone->end, date.tm_year) - zone->daylight.offset;
    bool is_daylight = moment >= start && moment < end;
    if (end < start) /* as it is in the south */
        is_daylight = moment >= start || moment < end;
    return is_daylight ? zone->daylight : zone->standard;
}

struct local_time zone_time_at(const struct zone *zone, int64_t moment)
{
    size_t passed, size = zone->moment_bytes;
    SEARCH_SORTED(passed, zone->count, number_at(zone->moments + probe * size, size) <= moment);
    if (passed == zone->count && zone->has_rule)
        return time_by_rule(zone, moment);
    size_t index = passed > 0 ? zone->indices[passed - 1] : 0;
    const unsigned char *type = zone->types + index * TYPE_BYTES;
    return (struct local_time){number_at(type, 4), type[4] != 0};
}
