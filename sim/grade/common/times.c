#include "grade/common/times.h"

#include "grade/common/pattern.h"
#include "grade/common/words.h"
#include "posix/disk.h"

#include <stdlib.h>
#include <time.h>

/* Each form of a date gives three groups, and is followed by the clock's. */
#define WEEKDAY "^(?:[A-Za-z]+day,? +|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?"
#define CLOCK                                          \
    "(?:(?:T|-|,? +(?:at +)?)(\\d\\d?)[-:.]?(\\d\\d)"  \
    "(?:(?:[:.]|(?<!:\\d\\d)-)(\\d\\d)(?:[.,]\\d+)?)?" \
    "[ \\x{a0}\\x{202f}]*(?:([AaPp])\\.?[Mm]\\.?)? *(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?)?\\z"

enum {
    GROUP_HOUR = 4,
    GROUP_MINUTE,
    GROUP_SECOND,
    GROUP_HALF,
    GROUP_OFFSET
};

static const struct date_form {
    const char *pattern;
    int year, month, day; /* their groups */
} forms[] = {
    {"^(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)" CLOCK, 1, 2, 3},
    {WEEKDAY "(\\d\\d?)[- ]([A-Za-z]{3,9})\\.?,?[- ](\\d{4})" CLOCK, 3, 2, 1},
    {WEEKDAY "([A-Za-z]{3,9})\\.? (\\d\\d?),? (\\d{4})" CLOCK, 3, 1, 2},
};

static int number_of(struct text digits)
{
    int number = 0;
    for (size_t i = 0; i < digits.size; i++)
        number = number * 10 + (digits.data[i] - '0');
    return number;
}

/* From 1; 0 if it is no month. */
static int month_of(struct text text)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    if (text.size < 3)
        return number_of(text);
    for (int i = 0; i < (int)COUNT_OF(names); i++) {
        if (text_equal_nocase(text, text_slice(text_of(names[i]), 0, text.size)))
            return i + 1;
    }
    return 0;
}

static bool parse_offset(struct text text, int *seconds)
{
    struct groups groups;
    *seconds = 0;
    if (text_is(text, "Z") || text_is(text, "UTC") || text_is(text, "GMT"))
        return true;
    if (!pattern_find_once("\\A(?:UTC)?([-+])([01]?\\d)(?::?([0-5]\\d))?\\z", text, &groups))
        return false;
    *seconds = (number_of(groups.at[2]) * 60 + number_of(groups.at[3])) * 60;
    *seconds *= text_is(groups.at[1], "-") ? -1 : 1;
    return true;
}

bool zone_add_path(struct buffer *out, const char *zone)
{
    int offset;
    if (parse_offset(text_of(zone), &offset))
        return false;
    const char *folder = getenv("TZDIR");
    buffer_printf(out, "%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", zone);
    return true;
}

bool zone_is_known(const char *zone)
{
    struct buffer path = {0}, rules = {0};
    bool known = !zone_add_path(&path, zone) ||
                 (!strchr(zone, '.') && zone[0] != '/' &&
                  disk_reader.read(NULL, buffer_string(&path), 1 << 20, &rules) == READ_OK &&
                  text_starts_with(buffer_text(&rules), "TZif"));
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

static time_t time_in_named_zone(struct tm civil, const char *zone)
{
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

static const char *read_clock(const struct groups *groups, enum time_use use, struct tm *civil)
{
    bool has_clock = groups->at[GROUP_HOUR].size > 0;
    if (!has_clock && use == TIME_OF_EVENT)
        return "lacks the time of day";
    civil->tm_hour = has_clock ? number_of(groups->at[GROUP_HOUR]) : 23;
    civil->tm_min = has_clock ? number_of(groups->at[GROUP_MINUTE]) : 59;
    civil->tm_sec = groups->at[GROUP_SECOND].size > 0 ? number_of(groups->at[GROUP_SECOND])
                    : use == TIME_OF_DEADLINE         ? 59
                                                      : 0;
    struct text half = groups->at[GROUP_HALF];
    if (civil->tm_hour > (half.size > 0 ? 12 : 23) || civil->tm_min > 59 || civil->tm_sec > 60)
        return "has a time of day that does not exist";
    if (half.size > 0)
        civil->tm_hour = civil->tm_hour % 12 + (ascii_lower(half.data[0]) == 'p' ? 12 : 0);
    return NULL;
}

const char *time_parse(struct text text, const char *zone, enum time_use use, int64_t *moment)
{
    struct groups groups;
    const struct date_form *form = forms;
    while (!pattern_find_once(form->pattern, text_trim(text), &groups)) {
        if (++form == forms + COUNT_OF(forms))
            return pattern_find_once("^\\s*\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d", text, &groups)
                       ? "could have the day or the month first; write it as 2025-03-01 14:30"
                       : "is not a date such as 2025-03-01 14:30";
    }
    struct tm civil = {.tm_year = number_of(groups.at[form->year]) - 1900,
                       .tm_mon = month_of(groups.at[form->month]) - 1,
                       .tm_mday = number_of(groups.at[form->day])};
    struct tm normal = civil;
    timegm(&normal);
    if (normal.tm_mon != civil.tm_mon || normal.tm_mday != civil.tm_mday)
        return "is a day that does not exist";
    const char *problem = read_clock(&groups, use, &civil);
    if (problem)
        return problem;

    int offset;
    struct text stated = groups.at[GROUP_OFFSET];
    if (stated.size == 0 && !zone)
        return "has no time zone; give the assignment a time_zone, such as America/Chicago";
    if (parse_offset(stated.size > 0 ? stated : text_of(zone), &offset))
        *moment = (int64_t)timegm(&civil) - offset;
    else if (stated.size == 0)
        *moment = time_in_named_zone(civil, zone);
    else
        return "has an offset that does not exist";
    return NULL;
}

/* What the zone's clocks show at `moment`, as seconds since they showed 1970. */
static int64_t clock_reading(int64_t moment, const char *zone)
{
    int offset;
    if (parse_offset(text_of(zone), &offset))
        return moment + offset;
    char *before = enter_zone(zone);
    time_t seconds = (time_t)moment;
    struct tm civil = {0};
    localtime_r(&seconds, &civil);
    leave_zone(before);
    return timegm(&civil);
}

int64_t time_days_begun(int64_t start, int64_t end, const char *zone)
{
    const int64_t day = INT64_C(24) * 60 * 60;
    int64_t seconds = clock_reading(end, zone) - clock_reading(start, zone);
    return seconds > 0 ? (seconds + day - 1) / day : 1; /* the clocks may have gone back */
}

void time_add(struct buffer *out, int64_t moment)
{
    time_t seconds = (time_t)moment;
    struct tm civil;
    char text[40];
    if (gmtime_r(&seconds, &civil))
        buffer_add(out, text, strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &civil));
}
