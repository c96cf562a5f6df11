#include "classroom/sheets/apply.h"

#include "support/find.h"

static bool apply_gradebook(const struct gradebook_options *options, const char *times,
                            const struct assignment *assignment, struct roster *roster,
                            struct gradebook *gradebook, struct buffer *error)
{
    const struct class_sheet *sheet = &gradebook->sheet;
    if (!gradebook_load(gradebook, options, assignment->name, roster, error) ||
        !enrolment_complete(roster, sheet, error))
        return false;
    struct sheet_use use = {.times = assignment->due != NO_TIME && sheet->site == SITE_MOODLE,
                            .grades = gradebook->column};
    class_sheet_review_columns(sheet, use, REVIEW_SHEET_COLUMNS, &roster->review);
    enum bad_dates bad_dates = times ? BAD_DATES_REVIEWED : BAD_DATES_NEED_TIMES;
    return !use.times || sheet_times_apply(roster, sheet, assignment->zone, bad_dates, error);
}

static bool apply_times(const char *path, const struct assignment *assignment,
                        struct roster *roster, struct buffer *error)
{
    if (assignment->due == NO_TIME)
        return buffer_fail(error, "--times needs a 'due' date in %s", assignment->path);
    struct class_sheet sheet = {0};
    bool ok = class_sheet_load(&sheet, path, roster, error);
    if (ok && sheet.columns.submitted == NOT_FOUND && sheet.columns.deadlines.count == 0)
        ok = buffer_fail(error, "%s needs a column headed submitted or due", path);
    ok = ok && sheet_times_apply(roster, &sheet, assignment->zone, BAD_DATES_REFUSED, error);
    if (ok)
        class_sheet_review_columns(&sheet, (struct sheet_use){.times = true, .grades = NOT_FOUND},
                                   REVIEW_TIMES_COLUMNS, &roster->review);
    class_sheet_free(&sheet);
    return ok;
}

bool class_sheets_apply(const struct gradebook_options *options, const char *times,
                        const struct assignment *assignment, struct roster *roster,
                        struct gradebook *gradebook, struct buffer *error)
{
    if (options->path && !apply_gradebook(options, times, assignment, roster, gradebook, error))
        return false;
    if (times && !apply_times(times, assignment, roster, error))
        return false;
    return !roster->pool.failed || buffer_fail(error, "out of memory");
}
