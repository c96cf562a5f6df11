#include "judge/parsing/times.h"

#include "judge/parsing/months.h"
#include "judge/parsing/pattern.h"

#include <ctype.h>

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
    DAY_SECONDS = 24 * 60 * 60,
    DAYS_TO_1970 = 865565, /* from 1 March of the year -400 */
};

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
    struct pattern_groups groups;
    *seconds = 0;
    if (text_is(text, "Z") || text_is(text, "UTC") || text_is(text, "GMT"))
        return true;
    if (!pattern_find_once("\\A(?:UTC)?([-+])([01]?\\d)(?::?([0-5]\\d))?\\z", text, &groups))
        return false;
    *seconds = (number_of(groups.at[2]) * 60 + number_of(groups.at[3])) * 60;
    *seconds *= text_is(groups.at[1], "-") ? -1 : 1;
    return true;
}

bool time_zone_is_offset(const char *name)
{
    int offset;
    return parse_offset(text_of(name), &offset);
}

/* The days from 1 January 1970 to the first of `month`, which may be 13. ISO C has no timegm. */
static int64_t days_before(int64_t year, int month)
{
    /* Years are counted from March, so that a leap day comes last, and from 400 years before the
     * year 0, so that none is negative. The months from March repeat every 153 days. */
    int64_t months = (year + 400) * 12 + month - 3, years = months / 12;
    int64_t leap_days = years / 4 - years / 100 + years / 400;
    return years * 365 + leap_days + (months % 12 * 153 + 2) / 5 - DAYS_TO_1970;
}

/* Sets the seconds since midnight. */
static const char *read_clock(const struct pattern_groups *groups, enum time_use use, int *seconds)
{
    int hour = 23, minute = 59, second = 0;
    if (groups->at[GROUP_HOUR].size > 0) {
        hour = number_of(groups->at[GROUP_HOUR]);
        minute = number_of(groups->at[GROUP_MINUTE]);
    } else if (use == TIME_OF_EVENT) {
        return "lacks the time of day";
    }
    if (groups->at[GROUP_SECOND].size > 0)
        second = number_of(groups->at[GROUP_SECOND]);
    else if (use == TIME_OF_DEADLINE)
        second = 59;
    struct text half = groups->at[GROUP_HALF], cjk_half = groups->at[GROUP_CJK_HALF];
    bool has_half = half.size > 0 || cjk_half.size > 0;
    if (hour > 23 || (has_half && hour > 12) || minute > 59 || second > 60)
        return "has a time of day that does not exist";
    if (has_half)
        hour %= 12;
    if (text_equal_nocase(half, text_of("p")) || text_is(cjk_half, "午後") ||
        text_is(cjk_half, "下午") || text_is(cjk_half, "오후"))
        hour += 12;
    *seconds = (hour * 60 + minute) * 60 + second;
    return NULL;
}

/* The form that `text` has, or NULL. */
static const struct date_form *find_form(struct time_reader *reader, struct text text,
                                         struct pattern_groups *groups)
{
    for (size_t i = 0; i < DATE_FORM_COUNT; i++) {
        if (!reader->forms[i])
            reader->forms[i] = pattern_new(text_of(forms[i].pattern), false, NULL);
        if (reader->forms[i] && pattern_find(reader->forms[i], text_trim(text), groups))
            return &forms[i];
    }
    return NULL;
}

const char *time_read(struct time_reader *reader, struct text text, const struct time_zone *zone,
                      enum time_use use, int64_t *moment)
{
    struct pattern_groups groups;
    const struct date_form *form = find_form(reader, text, &groups);
    if (!form && pattern_find_once("^\\s*\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d", text, &groups))
        return "could have the day or the month first; write it as 2025-03-01 14:30";
    if (!form)
        return "is not a date such as 2025-03-01 14:30";
    int month = month_of(groups.at[form->month], text);
    if (month == 0)
        return "has a month that phobos does not know; write it as 2025-03-01 14:30";
    int year = number_of(groups.at[form->year]), day = number_of(groups.at[form->day]), seconds;
    int64_t days = days_before(year, month) + day - 1;
    if (month > 12 || day < 1 || days >= days_before(year, month + 1))
        return "is a day that does not exist";
    const char *problem = read_clock(&groups, use, &seconds);
    if (problem)
        return problem;

    int64_t reading = days * DAY_SECONDS + seconds;
    int offset;
    struct text stated = groups.at[GROUP_OFFSET];
    if (stated.size == 0 && !zone)
        return "has no time zone; give the assignment a time_zone, such as America/Chicago";
    if (parse_offset(stated.size > 0 ? stated : text_of(zone->name), &offset))
        *moment = reading - offset;
    else if (stated.size == 0)
        *moment = zone->database->moment_of(zone->name, reading);
    else
        return "has an offset that does not exist";
    return NULL;
}

void time_reader_free(struct time_reader *reader)
{
    for (size_t i = 0; i < DATE_FORM_COUNT; i++)
        pattern_free(reader->forms[i]);
}

const char *time_parse(struct text text, const struct time_zone *zone, enum time_use use,
                       int64_t *moment)
{
    struct time_reader reader = {0};
    const char *problem = time_read(&reader, text, zone, use, moment);
    time_reader_free(&reader);
    return problem;
}

/* What the zone's clocks show at `moment`, as seconds since they showed 1970. */
static int64_t clock_reading(int64_t moment, const struct time_zone *zone)
{
    int offset;
    if (parse_offset(text_of(zone->name), &offset))
        return moment + offset;
    return zone->database->reading_at(zone->name, moment);
}

int64_t time_days_begun(int64_t start, int64_t end, const struct time_zone *zone)
{

    int64_t seconds = clock_reading(end, zone) - clock_reading(start, zone);
    return seconds > 0 ? (seconds + DAY_SECONDS - 1) / DAY_SECONDS
                       : 1; /* the clocks may have gone back */
}

void time_add(struct buffer *out, int64_t moment)
{
    int seconds = (int)((moment % DAY_SECONDS + DAY_SECONDS) % DAY_SECONDS);
    int64_t days = (moment - seconds) / DAY_SECONDS;
    int year = 1972 + (int)(days / 365), month = 12; /* never too early */
    while (days_before(year, 1) > days)
        year--;
    while (days_before(year, month) > days)
        month--;
    buffer_printf(out, "%d-%02d-%02dT%02d:%02d:%02dZ", year, month,
                  (int)(days - days_before(year, month)) + 1, seconds / 3600, seconds / 60 % 60,
                  seconds % 60);
}
