/* What a regrade changed, for the terminal. */
#include "classroom/reports/reports.h"

enum {
    MOST_STUDENTS = 40,
    MOST_REASONS = 6, /* of a student, or of the assignment */
};

void report_add_change(struct buffer *out, const struct grade_change *change)
{
    struct score_text old = score_text(change->old_score), now = score_text(change->new_score);
    if (change->had_no_grade && change->has_no_grade)
        buffer_add_string(out, "no grade");
    else if (!change->had_no_grade && !change->has_no_grade && strcmp(old.digits, now.digits) == 0)
        buffer_printf(out, "still %s", now.digits);
    else
        buffer_printf(out, "from %s to %s", change->had_no_grade ? "no grade" : old.digits,
                      change->has_no_grade ? "no grade" : now.digits);
}

static void add_reasons(struct buffer *out, struct change_reasons reasons)
{
    for (size_t i = 0; i < reasons.count && i < MOST_REASONS; i++)
        buffer_printf(out, "      %s\n", reasons.items[i].text);
    if (reasons.count > MOST_REASONS)
        buffer_printf(out, "      and %zu more, in report.html\n", reasons.count - MOST_REASONS);
}

void report_changes_text(struct buffer *out, const struct results *results)
{
    size_t count = results->grade_changes.count;
    if (count == 0 && results->assignment_changes.count == 0)
        return;
    buffer_printf(out, "\nCHANGED BY THE REGRADE: %zu student%s\n", count, text_plural(count));
    if (results->assignment_changes.count > 0)
        buffer_add_string(out, "  The assignment\n");
    add_reasons(out, results->assignment_changes);
    for (size_t i = 0; i < count && i < MOST_STUDENTS; i++) {
        const struct grade_change *change = &results->grade_changes.items[i];
        const struct graded *graded = results_find(results, change->id);
        buffer_printf(out, "  %s", change->id);
        if (graded && *graded->name)
            buffer_printf(out, " %s", graded->name);
        buffer_add_string(out, ": ");
        report_add_change(out, change);
        buffer_add_char(out, '\n');
        add_reasons(out, change->reasons);
    }
    if (count > MOST_STUDENTS)
        buffer_printf(out, "  and %zu more, in report.html\n", count - MOST_STUDENTS);
}
