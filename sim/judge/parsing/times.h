/* Dates as people and course sites write them. A moment is a count of seconds since 1970. A zone is
 * "UTC", an offset such as "+05:30", or a name of the tz database such as "Europe/Oslo". */
#ifndef PHOBOS_JUDGE_PARSING_TIMES_H
#define PHOBOS_JUDGE_PARSING_TIMES_H

#include "judge/system.h"
#include "support/buffer.h"

#define NO_TIME INT64_MIN

struct time_zone {
    const char *name;
    const struct zone_database *database; /* which has that name, unless it is UTC or an offset */
};

/* Whether a zone's name is "UTC" or an offset, and so needs no database. */
bool time_zone_is_offset(const char *name);

enum time_use {
    TIME_OF_EVENT,    /* needs the time of day */
    TIME_OF_DEADLINE, /* lasts to the end of its minute or, with no time of day, of its day */
};

/* Reads a date such as "2025-03-01T14:22:32-08:00", "Mar 1, 2025 905 PM" or "Samstag, 1. März 2025,
 * 14:22". Unless it has an offset it is in `zone`, which may be NULL.
 * Returns NULL, or what is wrong with it as the end of a sentence.  */
const char *time_parse(struct text text, const struct time_zone *zone, enum time_use use,
                       int64_t *moment);

enum {
    DATE_FORM_COUNT = 6
};

/* Keeps what time_parse would work out anew for each date. Zeroed, it is ready. */
struct time_reader {
    struct pattern *forms[DATE_FORM_COUNT];
};

/* As time_parse, for one of many dates. */
const char *time_read(struct time_reader *reader, struct text text, const struct time_zone *zone,
                      enum time_use use, int64_t *moment);
void time_reader_free(struct time_reader *reader);

/* How many days have begun from `start` to the later `end`. Each ends when the clocks of `zone`
 * show the time of `start` again, so it may have 23 or 25 hours.  */
int64_t time_days_begun(int64_t start, int64_t end, const struct time_zone *zone);

/* Appends a moment in the form 2025-03-01T22:22:32Z. */
void time_add(struct buffer *out, int64_t moment);

#endif
