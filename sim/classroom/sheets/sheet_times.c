/* Submission times and extensions, from --times or from Moodle's worksheet. */
#include "classroom/sheets/apply.h"
#include "classroom/sheets/cells.h"
#include "classroom/sheets/columns.h"
#include "judge/parsing/times.h"
#include "support/find.h"

struct timing {
    const struct class_sheet *sheet;
    const struct time_zone *zone;
    enum bad_dates bad_dates;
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

/* `student` is the one who fits the row, or NULL. */
static bool apply_row(struct roster *roster, struct timing *timing, const struct csv_row *row,
                      struct student *student, struct buffer *error)
{
    const struct class_sheet *sheet = timing->sheet;
    struct row_times times = read_row(timing, row);
    if (times.problem && timing->bad_dates != BAD_DATES_REVIEWED) {
        buffer_fail(error, "%s:%u: '%.*s' %s", sheet->path, row->line, TEXT_ARG(times.unreadable),
                    times.problem);
        if (timing->bad_dates == BAD_DATES_NEED_TIMES)
            buffer_fail(
                error,
                "\nWith --times, a date in the worksheet that cannot be read is passed over.");
        return false;
    }
    if (times.problem && student)
        review_add(&roster->review, REVIEW_UNREADABLE_TIME, student->person.id, "'%.*s'",
                   TEXT_ARG(times.unreadable));
    if (times.problem || (times.submitted == NO_TIME && times.due == NO_TIME))
        return true;
    if (student && times.due == NO_TIME)
        review_unused_dates(sheet, row, student, &roster->review);
    struct text id = class_sheet_id(sheet, row, sheet->columns.id);
    if (!class_sheet_row_of(sheet, id))
        return buffer_fail(error, "%s:%u: '%.*s' has more than one row", sheet->path, row->line,
                           TEXT_ARG(id));
    if (student)
        set_times(roster, student, times);
    else
        roster_add_stray(roster, pool_printf(&roster->pool, "%s:%u", sheet->path, row->line),
                         pool_printf(&roster->pool, "'%.*s' fits no student", TEXT_ARG(id)));
    return true;
}

bool sheet_times_apply(struct roster *roster, const struct class_sheet *sheet,
                       const struct time_zone *zone, enum bad_dates bad_dates, struct buffer *error)
{
    struct timing timing = {sheet, zone, bad_dates};
    struct student **students = class_sheet_match_rows(sheet, roster);
    bool ok = students || buffer_fail(error, "out of memory");
    for (size_t i = 0; students && ok && i < sheet->table.rows.count; i++) {
        const struct csv_row *row = &sheet->table.rows.items[i];
        if (class_sheet_is_student(sheet, row))
            ok = apply_row(roster, &timing, row, students[i], error);
    }
    time_reader_free(&timing.reader);
    return ok;
}
