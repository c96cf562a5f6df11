#include "classroom/reports/reports.h"
#include "classroom/sheets/csv.h"

struct score_text report_grade(const struct graded *graded)
{
    if (graded->incomplete)
        return (struct score_text){""};
    return score_text(graded->score);
}

/* A plus sign would make it a formula. */
static void add_adjustment(struct csv_writer *csv, const struct graded *graded)
{
    if (graded->adjustments.count == 0 || graded->incomplete)
        csv_add_string(csv, "");
    else
        csv_add_string(csv, score_text(graded->score - graded->unadjusted_score).digits);
}

static void add_row(struct csv_writer *csv, const struct graded *graded, bool any_adjusted)
{
    struct buffer remarks = {0};
    feedback_add_remarks(&remarks, graded);
    csv_add_string(csv, graded->id);
    csv_add_string(csv, graded->name);
    csv_add_string(csv, graded->email);
    csv_add_string(csv, report_grade(graded).digits);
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
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        if (test->verdict == VERDICT_INTERNAL_ERROR)
            csv_add_string(csv, "");
        else
            csv_add_string(csv, score_text(test->score).digits);
    }
    if (any_adjusted)
        add_adjustment(csv, graded);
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
    for (size_t i = 0; i < results_test_count(results); i++)
        csv_add_string(&csv, results->submissions.items->tests.items[i].name);

    /* It comes last, so that every other column has one place with and without it. */
    bool any_adjusted = false;
    VEC_EACH(const struct graded, graded, &results->submissions)
        any_adjusted |= graded->adjustments.count > 0;
    if (any_adjusted)
        csv_add_string(&csv, "adjustment");
    csv_end_row(&csv);
    VEC_EACH(const struct graded, graded, &results->submissions)
        add_row(&csv, graded, any_adjusted);
}
