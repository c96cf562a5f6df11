#include "grade/common/times.h"

#include "grade/common/months.h"
#include "grade/common/pattern.h"
#include "grade/common/words.h"
#include "platform/disk.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>

#define WORD "[\\p{L}\\p{M}]+"
#define WEEKDAY "(?:" WORD "(?:[-' ]" WORD ")?\\.?,? +)?"
#define CJK_WEEKDAY "(?: *(?:[(（]\\p{L}{1,3}[)）]|(?:星期|週|周)\\p{L}|\\p{L}(?:曜日|요일)))?"
#define AT "(?:(?:at|um|à|a las|às|alle|ore|om|kl|klo|o|v|в|о|-)\\.? +)?"

/* Each form of a date gives three groups, and is followed by the clock's. Every word beside the
 * clock must be a known one, since another might mean "afternoon" or name a zone. */
#define CLOCK                                                                                          \
    "(?:(?:T|-|,? +" AT ")(?:(午前|上午|오전|午後|下午|오후) *)?(\\d\\d?)[-:._h]?(\\d\\d)" \
    "(?:(?:[:.]|(?<!:\\d\\d)-)(\\d\\d)(?:[.,]\\d+)?)?\\h*(?:([AaPp])\\.?\\h?[Mm]\\.?|Uhr|uur|h)?"      \
    " *(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?)?\\z"

enum {
    GROUP_CJK_HALF = 4,
    GROUP_HOUR,
    GROUP_MINUTE,
    GROUP_SECOND,
    GROUP_HALF,
    GROUP_OFFSET
};

static const struct date_form {
    const char *pattern;
    int year, month, day; /* their groups */
} forms[DATE_FORM_COUNT] = {
    /* 2025-03-01 */
    {"\\A(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)" CLOCK, 1, 2, 3},
    /* Saturday, 1 March 2025; Samstag, 1. März 2025; sábado, 1 de marzo de 2025 */
    {"\\A" WEEKDAY "(\\d\\d?)(?:er|º|\\.)?[- ](?:de |d['’])?(" WORD ")\\.?,?[- ](?:del? )?(\\d{4})"
     "(?:\\h?[гrр]\\.|\\.)?(?:, " WORD "(?=,))?" CLOCK,
     3, 2, 1},
    /* Saturday, March 1, 2025 */
    {"\\A" WEEKDAY "(" WORD ")\\.? (\\d\\d?),? (\\d{4})" CLOCK, 3, 1, 2},
    /* 1.3.2025, which has the day first wherever it is written with dots */
    {"\\A" WEEKDAY "(\\d\\d?)\\. ?(\\d\\d?)\\. ?(\\d{4})" CLOCK, 3, 2, 1},
    /* 2025年 03月 1日(土曜日); 2025년 3월 1일 토요일 */
    {"\\A" WEEKDAY "(\\d{4}) ?[年년] *(\\d\\d?) ?[月월] *(\\d\\d?) ?[日일],?" CJK_WEEKDAY CLOCK, 1,
     2, 3},
    /* 2025. március 1., szombat */
    {"\\A(\\d{4})\\. (" WORD ")\\.? (\\d\\d?)\\.(?:, " WORD ")?" CLOCK, 1, 2, 3},
};

static int number_of(struct text digits)
{
    int number = 0;
    for (size_t i = 0; i < digits.size; i++)
        number = number * 10 + (digits.data[i] - '0');
    return number;
}

/* From 1; 0 if it is no month that is known. */
static int month_of(struct text month, struct text date)
{
    if (isdigit((unsigned char)month.data[0]))
        return number_of(month);
    return month_find(month, date);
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
    struct text half = groups->at[GROUP_HALF], cjk_half = groups->at[GROUP_CJK_HALF];
    bool has_half = half.size > 0 || cjk_half.size > 0;
    if (civil->tm_hour > 23 || (has_half && civil->tm_hour > 12) || civil->tm_min > 59 ||
        civil->tm_sec > 60)
        return "has a time of day that does not exist";
    if (has_half)
        civil->tm_hour %= 12;
    if (text_equal_nocase(half, text_of("p")) || text_is(cjk_half, "午後") ||
        text_is(cjk_half, "下午") || text_is(cjk_half, "오후"))
        civil->tm_hour += 12;
    return NULL;
}

/* The form that `text` has, or NULL. */
static const struct date_form *find_form(struct time_reader *reader, struct text text,
                                         struct groups *groups)
{
    for (size_t i = 0; i < DATE_FORM_COUNT; i++) {
        if (!reader->forms[i])
            reader->forms[i] = pattern_new(text_of(forms[i].pattern), false, NULL);
        if (reader->forms[i] && pattern_find(reader->forms[i], text_trim(text), groups))
            return &forms[i];
    }
    return NULL;
}

const char *time_read(struct time_reader *reader, struct text text, const char *zone,
                      enum time_use use, int64_t *moment)
{
    struct groups groups;
    const struct date_form *form = find_form(reader, text, &groups);
    if (!form && pattern_find_once("^\\s*\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d", text, &groups))
        return "could have the day or the month first; write it as 2025-03-01 14:30";
    if (!form)
        return "is not a date such as 2025-03-01 14:30";
    int month = month_of(groups.at[form->month], text);
    if (month == 0)
        return "has a month that phobos does not know; write it as 2025-03-01 14:30";
    struct tm civil = {.tm_year = number_of(groups.at[form->year]) - 1900,
                       .tm_mon = month - 1,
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

void time_reader_free(struct time_reader *reader)
{
    for (size_t i = 0; i < DATE_FORM_COUNT; i++)
        pattern_free(reader->forms[i]);
}

const char *time_parse(struct text text, const char *zone, enum time_use use, int64_t *moment)
{
    struct time_reader reader = {0};
    const char *problem = time_read(&reader, text, zone, use, moment);
    time_reader_free(&reader);
    return problem;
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
