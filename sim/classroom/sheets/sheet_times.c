#include "classroom/sheets/sheet_times.h"

#include "classroom/sheets/cells.h"
#include "classroom/sheets/columns.h"
#include "judge/parsing/times.h"
#include "support/find.h"

struct timing {
    const struct class_sheet *sheet;
    const struct time_zone *zone;
    bool forgiving;     /* of a date that cannot be read */
    const char *advice; /* if that is refused */
    struct time_reader reader;
};

struct row_times {
    int64_t submitted, due;
    struct text extension; /* as a status writes it; empty if it has none */

    /* The first cell that could not be read. */
    struct text unreadable;
    const char *problem;
};

/* Moves `*latest` on to the time in a cell, if there is one and it is later. */
static void read_time(struct timing *timing, struct row_times *times, struct text cell,
                      enum time_use use, int64_t *latest)
{
    if (times->problem || cell_is_blank(cell))
        return;
    int64_t moment = NO_TIME;
    times->problem = time_read(&timing->reader, cell, timing->zone, use, &moment);
    times->unreadable = cell;
    if (moment > *latest)
        *latest = moment;
}

static struct row_times read_row(struct timing *timing, const struct csv_row *row)
{
    const struct sheet_columns *columns = &timing->sheet->columns;
    struct row_times times = {NO_TIME, NO_TIME};
    read_time(timing, &times, csv_cell(row, columns->submitted), TIME_OF_EVENT, &times.submitted);
    VEC_EACH(const size_t, column, &columns->deadlines)
        read_time(timing, &times, csv_cell(row, *column), TIME_OF_DEADLINE, &times.due);
    if (worksheet_find_extension(csv_cell(row, columns->status), &times.extension))
        read_time(timing, &times, times.extension, TIME_OF_DEADLINE, &times.due);
    return times;
}

static void set_times(struct roster *roster, struct student *student, struct row_times times)
{
    if (times.submitted != NO_TIME)
        student->submitted = times.submitted;
    if (times.due != NO_TIME)
        student->due = times.due;
    if (times.extension.size > 0)
        review_add(&roster->review, REVIEW_EXTENSION, student->person.id, "until %.*s",
                   TEXT_ARG(times.extension));
}

/* Moodle puts a student's deadlines before the grade. A date there that no known column holds may
 * be an extension. */
static void review_unused_dates(const struct class_sheet *sheet, const struct csv_row *row,
                                const struct student *student, struct review *review)
{
    const struct sheet_columns *columns = &sheet->columns;
    for (size_t i = 0; columns->grade != NOT_FOUND && i < columns->grade; i++) {
        struct text cell = csv_cell(row, i);
        if (i != columns->submitted && cell_has_year(cell) && text_has(cell, ":"))
            review_add(review, REVIEW_UNUSED_DATE, student->person.id, "'%.*s' has '%.*s'",
                       TEXT_ARG(csv_cell(sheet->header, i)), TEXT_ARG(cell));
    }
}

static bool apply(struct roster *roster, struct timing *timing, struct buffer *error)
{
    const struct class_sheet *sheet = timing->sheet;
    struct student **students = class_sheet_match_rows(sheet, roster);
    for (size_t i = 0; students && i < sheet->table.rows.count; i++) {
        const struct csv_row *row = &sheet->table.rows.items[i];
        if (!class_sheet_is_student(sheet, row))
            continue;
        struct row_times times = read_row(timing, row);
        if (times.problem && !timing->forgiving)
            return buffer_fail(error, "%s:%u: '%.*s' %s%s", sheet->path, row->line,
                               TEXT_ARG(times.unreadable), times.problem, timing->advice);
        if (times.problem && students[i])
            review_add(&roster->review, REVIEW_UNREADABLE_TIME, students[i]->person.id, "'%.*s'",
                       TEXT_ARG(times.unreadable));
        if (students[i] && !times.problem && times.submitted != NO_TIME && times.due == NO_TIME)
            review_unused_dates(sheet, row, students[i], &roster->review);
        if (times.problem || (times.submitted == NO_TIME && times.due == NO_TIME))
            continue;
        struct text id = class_sheet_id(sheet, row, sheet->columns.id);
        if (!class_sheet_row_of(sheet, id))
            return buffer_fail(error, "%s:%u: '%.*s' has more than one row", sheet->path, row->line,
                               TEXT_ARG(id));
        if (students[i])
            set_times(roster, students[i], times);
        else
            roster_add_stray(roster, pool_printf(&roster->pool, "%s:%u", sheet->path, row->line),
                             pool_printf(&roster->pool, "'%.*s' fits no student", TEXT_ARG(id)));
    }
    return !roster->pool.failed || buffer_fail(error, "out of memory");
}

bool sheet_times_apply_file(struct roster *roster, const char *path, const struct time_zone *zone,
                            struct buffer *error)
{
    struct class_sheet sheet = {0};
    bool ok = class_sheet_load(&sheet, path, roster, error);
    if (ok && sheet.columns.submitted == NOT_FOUND && sheet.columns.deadlines.count == 0)
        ok = buffer_fail(error, "%s needs a column headed submitted or due", path);
    struct timing timing = {&sheet, zone, .advice = ""};
    ok = ok && apply(roster, &timing, error);
    time_reader_free(&timing.reader);
    if (ok)
        class_sheet_review_columns(&sheet, (struct sheet_use){.times = true, .grades = NOT_FOUND},
                                   REVIEW_TIMES_COLUMNS, &roster->review);
    class_sheet_free(&sheet);
    return ok;
}

bool sheet_times_apply_worksheet(struct roster *roster, const struct class_sheet *sheet,
                                 const struct time_zone *zone, bool more_to_come,
                                 struct buffer *error)
{
    struct timing timing = {
        sheet, zone, more_to_come,
        "\nWith --times, a date in the worksheet that cannot be read is passed over."};
    bool ok = apply(roster, &timing, error);
    time_reader_free(&timing.reader);
    return ok;
}
