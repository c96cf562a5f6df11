#include "classroom/reports/reports.h"
#include "classroom/sheets/csv.h"

static void add_row(struct csv_writer *csv, const struct graded *graded)
{
    struct buffer remarks = {0};
    feedback_add_remarks(&remarks, graded);
    csv_add_string(csv, graded->id);
    csv_add_string(csv, graded->name);
    csv_add_string(csv, graded->email);
    csv_add_string(csv, graded->incomplete ? "" : score_text(graded->score).digits);
    csv_add_string(csv, score_text(graded->max_score).digits);
    csv_add_string(csv, graded->submitted);
    if (graded->lateness == LATENESS_NOT_CHECKED)
        csv_add_string(csv, "");
    else if (graded->lateness == LATENESS_NO_TIME)
        csv_add_string(csv, "unknown");
    else if (graded->lateness == LATENESS_MARKED_LATE)
        csv_add_string(csv, "late");
    else
        csv_add_string(csv, score_text(graded->days_late).digits);
    csv_add(csv, buffer_text(&remarks));
    VEC_EACH(const struct graded_test, test, &graded->tests)
        csv_add_string(
            csv, test->verdict == VERDICT_INTERNAL_ERROR ? "" : score_text(test->score).digits);
    csv_end_row(csv);
    csv->out->failed |= remarks.failed;
    buffer_free(&remarks);
}

void report_grades(struct buffer *out, const struct results *results)
{
    struct csv_writer csv = {out, ','};
    for (struct text rest = text_of("id name email score max_score submitted days_late remarks");
         rest.size > 0;)
        csv_add(&csv, text_split(&rest, ' '));
    if (results->submissions.count > 0) {
        VEC_EACH(const struct graded_test, test, &results->submissions.items->tests)
            csv_add_string(&csv, test->name);
    }
    csv_end_row(&csv);
    VEC_EACH(const struct graded, graded, &results->submissions)
        add_row(&csv, graded);
}
