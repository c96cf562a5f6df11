#include "classroom/sheets/apply.h"

#include "classroom/sheets/enrolment.h"
#include "classroom/sheets/sheet_times.h"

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
    return !use.times ||
           sheet_times_apply_worksheet(roster, sheet, assignment->zone, times != NULL, error);
}

bool class_sheets_apply(const struct gradebook_options *options, const char *times,
                        const struct assignment *assignment, struct roster *roster,
                        struct gradebook *gradebook, struct buffer *error)
{
    if (options->path && !apply_gradebook(options, times, assignment, roster, gradebook, error))
        return false;
    if (times && assignment->due == NO_TIME)
        return buffer_fail(error, "--times needs a 'due' date in %s", assignment->path);
    if (times && !sheet_times_apply_file(roster, times, assignment->zone, error))
        return false;
    return !roster->pool.failed || buffer_fail(error, "out of memory");
}
