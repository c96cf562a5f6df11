#include "classroom/adjust/adjust.h"
#include "classroom/reports/reports.h"
#include "classroom/reports/sums.h"
#include "support/utf8.h"

static void add_lateness(struct buffer *out, const struct graded *graded, const char *whole)
{
    buffer_printf(out, "%.0f day%s late", graded->days_late,
                  text_plural((size_t)graded->days_late));
    if (graded->multiplier != 1)
        buffer_printf(out, ", so %g%% of %s", graded->multiplier * 100, whole);
}

static void add_cost(struct buffer *out, const struct graded *graded,
                     const struct broken_rule *rule)
{
    if (rule->dealbreaker && *rule->section)
        buffer_printf(out, "no points for %s", sums_section_title(graded, rule->section));
    else if (rule->dealbreaker)
        buffer_add_string(out, "no points");
    else if (rule->deduction > 0)
        buffer_printf(out, "-%s", score_text(rule->deduction).digits);
    else
        buffer_add_string(out, "warning");
}

static struct buffer *next_remark(struct buffer *out, size_t start)
{
    if (out->size > start)
        buffer_add_string(out, "; ");
    return out;
}

void feedback_add_remarks(struct buffer *out, const struct graded *graded)
{
    size_t start = out->size;
    if (graded->incomplete)
        buffer_add_string(out, "NOT GRADED: internal error");
    if (*graded->problem)
        buffer_add_string(next_remark(out, start), graded->problem);
    VEC_EACH(const struct broken_rule, rule, &graded->rules) {
        buffer_printf(next_remark(out, start), "%s (", rule->reason);
        add_cost(out, graded, rule);
        buffer_add_char(out, ')');
    }
    if (graded->lateness == LATENESS_LATE)
        add_lateness(next_remark(out, start), graded, score_text(graded->raw_score).digits);
    else if (graded->lateness == LATENESS_MARKED_LATE)
        buffer_add_string(next_remark(out, start),
                          "late by an unknown time, with nothing deducted");
    VEC_EACH(const struct adjustment, adjustment, &graded->adjustments) {
        next_remark(out, start);
        if (adjustment->points != 0)
            buffer_add_string(out, "adjusted by ");
        adjustment_describe(out, adjustment);
    }
}

void feedback_add_overview(struct buffer *out, const struct graded *graded)
{
    if (graded->lateness == LATENESS_LATE) {
        buffer_printf(out, "Handed in at %s: ", graded->submitted);
        add_lateness(out, graded, "the score is kept");
        buffer_add_string(out, ".\n");
    } else if (graded->lateness == LATENESS_MARKED_LATE) {
        buffer_add_string(out, "Marked as late.");
        if (graded->adjustments.count == 0) /* else one of them may be the penalty */
            buffer_add_string(out, " Any late penalty is not yet in this score.");
        buffer_add_char(out, '\n');
    }
    if (*graded->problem)
        buffer_printf(out, "Nothing could be graded: %s.\n", graded->problem);
    buffer_add_string(out, graded->notes);
    if (graded->rules.count > 0)
        buffer_add_string(out, "\nRules\n");
    VEC_EACH(const struct broken_rule, rule, &graded->rules) {
        buffer_printf(out, "  %s (", rule->name);
        add_cost(out, graded, rule);
        buffer_printf(out, "): %s\n", rule->reason);
    }
    if (*graded->messages) {
        buffer_add_string(out, "\nFrom the assembler\n");
        utf8_add_lines(out, "  ", text_of(graded->messages));
    }
}

static void add_test(struct buffer *out, const struct graded_test *test, bool in_detail)
{
    buffer_printf(out, "%s  %s/%s  ", test->verdict == VERDICT_PASS ? "PASS" : "FAIL",
                  score_text(test->score).digits, score_text(test->max_score).digits);
    if (test->hidden)
        buffer_printf(out, HIDDEN_TEST, test->hidden_number);
    else
        buffer_add_string(out, test->name);
    if (test->extra_credit)
        buffer_add_string(out, " (extra credit)");
    buffer_add_char(out, '\n');
    if (test->hidden)
        return;
    if (test->verdict == VERDICT_ASSEMBLY_ERROR)
        buffer_add_string(out, "      assembly-error: see above\n");
    else if (*test->summary)
        buffer_printf(out, "      %s: %s\n",
                      test->verdict == VERDICT_PASS ? "but" : verdict_names[test->verdict],
                      test->summary);
    if (in_detail && *test->detail) {
        buffer_add_char(out, '\n');
        utf8_add_lines(out, "      ", text_of(test->detail));
        buffer_add_char(out, '\n');
    }
}

static void add_tests(struct buffer *out, const struct graded *graded, bool in_detail)
{
    const char *section = NULL;
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        if (!section || strcmp(section, test->section) != 0)
            buffer_printf(out, "\n%s\n", sums_section_title(graded, test->section));
        section = test->section;
        add_test(out, test, in_detail);
    }
}

/* A comment that comes with points is beside them in the sums, if those are shown. */
static void add_comments(struct buffer *out, const struct graded *graded)
{
    const char *heading = "\nComments\n";
    VEC_EACH(const struct adjustment, adjustment, &graded->adjustments) {
        bool is_in_sums = !graded->incomplete && adjustment_counts(adjustment);
        if (is_in_sums || !*adjustment->comment)
            continue;
        buffer_add_string(out, heading);
        heading = "";
        utf8_add_lines(out, "  ", text_of(adjustment->comment));
    }
}

static void add_sum_line(struct buffer *out, const char *points, const char *total,
                         struct text text)
{
    do {
        struct text line = text_split(&text, '\n');
        if (line.size > 0)
            buffer_printf(out, "%8s %7s  %.*s", points, total, TEXT_ARG(line));
        buffer_add_char(out, '\n');
        points = total = "";
    } while (text.size > 0);
}

/* A score that is just the sum of one list of tests needs no explaining. */
static void add_sums(struct buffer *out, const struct graded *graded)
{
    struct sums sums = sums_of(graded);
    bool is_plain = sums.lines.count <= 1 || (*graded->problem && graded->adjustments.count == 0);
    if (!is_plain && !graded->incomplete) {
        if (!text_ends_with_nocase(buffer_text(out), "\n\n"))
            buffer_add_char(out, '\n');
        buffer_add_string(out, "How the score adds up\n  Points   Total\n");
        VEC_EACH(const struct sum_line, line, &sums.lines) {
            if (line->is_subtotal)
                add_sum_line(out, "", "", text_of(line->text));
            else
                add_sum_line(out, score_change_text(line->points).digits,
                             score_text(line->total).digits, text_of(line->text));
        }
        const char *last =
            pool_printf(&sums.pool, "Score, out of %s", score_text(graded->max_score).digits);
        add_sum_line(out, "", score_text(graded->score).digits, text_of(last));
    }
    out->failed |= sums.pool.failed;
    sums_free(&sums);
}

void feedback_add_parts(struct buffer *out, const char *assignment, const struct graded *graded,
                        unsigned parts)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s\n", assignment);
    if (*graded->name)
        buffer_printf(&text, "%s (%s)\n", graded->name, graded->id);
    else
        buffer_printf(&text, "%s\n", graded->id);
    if (graded->incomplete)
        buffer_add_string(&text, "No score yet: the grader had an internal error.\n");
    else
        buffer_printf(&text, "Score: %s of %s\n", score_text(graded->score).digits,
                      score_text(graded->max_score).digits);
    feedback_add_overview(&text, graded);
    add_comments(&text, graded);
    if (parts & FEEDBACK_TESTS && !*graded->problem)
        add_tests(&text, graded, parts & FEEDBACK_DETAILS);
    if (parts & FEEDBACK_SUMS)
        add_sums(&text, graded);
    utf8_add_lines(out, "", buffer_text(&text));
    out->failed |= text.failed;
    buffer_free(&text);
}

void report_feedback(struct buffer *out, const char *assignment, const struct graded *graded)
{
    feedback_add_parts(out, assignment, graded, FEEDBACK_TESTS | FEEDBACK_DETAILS | FEEDBACK_SUMS);
}
