#include "classroom/reports/sums.h"

#include "classroom/adjust/adjust.h"

#include <math.h>

const char *sums_section_title(const struct graded *graded, const char *section)
{
    if (!*section)
        return "Tests";
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        if (!test->hidden && strcmp(test->section, section) == 0)
            return section;
    }
    return HIDDEN_SECTION;
}

static double total_of(const struct sums *sums)
{
    return sums->lines.count > 0 ? VEC_LAST(&sums->lines)->total : 0;
}

static void add_line(struct sums *sums, double points, const char *text)
{
    struct sum_line line = {score_round(points), score_round(total_of(sums) + points), false, text};
    sums->pool.failed |= !VEC_PUSH(&sums->lines, line);
}

/* Adds a line that makes the total so much, unless it is that already. */
static void bring_to(struct sums *sums, double total, const char *text)
{
    if (score_round(total) != total_of(sums))
        add_line(sums, score_round(total) - total_of(sums), text);
}

/* A dealbreaker has already taken the points of the tests that it covers. */
static void add_rule(struct sums *sums, const struct broken_rule *rule)
{
    if (rule->dealbreaker)
        add_line(sums, 0,
                 pool_printf(&sums->pool, "The rule '%s' left those tests no points", rule->name));
    else if (rule->deduction > 0)
        add_line(sums, -rule->deduction, pool_printf(&sums->pool, "The rule '%s'", rule->name));
}

/* Adds the section that starts at the test `first`, and moves `*rule` past its rules. */
static struct section_sum add_section(struct sums *sums, const struct graded *graded, size_t first,
                                      size_t *rule)
{
    const struct graded_test *tests = graded->tests.items;
    struct section_sum section = {tests[first].section, first};
    double shown = 0, extra = 0, before = total_of(sums);
    for (size_t i = first; i < graded->tests.count && strcmp(tests[i].section, section.name) == 0;
         i++) {
        section.test_count++;
        section.score += tests[i].score;
        shown += score_round(tests[i].score);
        if (tests[i].extra_credit)
            extra += score_round(tests[i].score);
        else
            section.max_score += tests[i].max_score;
    }
    const char *title = sums_section_title(graded, section.name);
    struct score_text most = score_text(section.max_score);
    bool is_all_extra = section.max_score == 0 && tests[first].extra_credit;
    if (!is_all_extra)
        add_line(sums, shown - extra,
                 pool_printf(&sums->pool, "%s, out of %s", title, most.digits));
    if (extra > 0 || is_all_extra)
        add_line(sums, extra, pool_printf(&sums->pool, "%s, extra credit", title));
    bring_to(sums, before + section.score, "Rounding, since the tests' points have more decimals");

    size_t lines = sums->lines.count;
    for (; *section.name && *rule < graded->rules.count &&
           strcmp(graded->rules.items[*rule].section, section.name) == 0;
         ++*rule) {
        add_rule(sums, &graded->rules.items[*rule]);
        if (!graded->rules.items[*rule].dealbreaker)
            section.score = fmax(0, section.score - graded->rules.items[*rule].deduction);
    }
    bring_to(sums, before + section.score, "No section goes below 0");
    if (sums->lines.count > lines) {
        const char *text = pool_printf(&sums->pool, "%s comes to %s of %s", title,
                                       score_text(section.score).digits, most.digits);
        struct sum_line subtotal = {0, total_of(sums), true, text};
        sums->pool.failed |= !VEC_PUSH(&sums->lines, subtotal);
    }
    return section;
}

static void add_tests_and_rules(struct sums *sums, const struct graded *graded)
{
    size_t rule = 0;
    for (size_t test = 0; test < graded->tests.count;) {
        struct section_sum section = add_section(sums, graded, test, &rule);
        sums->pool.failed |= !VEC_PUSH(&sums->sections, section);
        test += section.test_count;
    }
    for (; rule < graded->rules.count; rule++)
        add_rule(sums, &graded->rules.items[rule]);
    bring_to(sums, fmax(0, total_of(sums)), "No score goes below 0");
    bring_to(sums, graded->raw_score, "Rounding");
}

static void add_adjustment(struct sums *sums, const struct adjustment *adjustment)
{
    if (!adjustment_counts(adjustment))
        return;
    struct buffer text = {0};
    if (adjustment->sets_score)
        buffer_printf(&text, "Set to %s", score_text(adjustment->score).digits);
    else
        buffer_add_string(&text, "Adjusted");
    if (*adjustment->comment)
        buffer_printf(&text, ": %s", adjustment->comment);
    add_line(sums, adjustment_apply(adjustment, total_of(sums)) - total_of(sums),
             pool_take(&sums->pool, &text).data);
}

struct sums sums_of(const struct graded *graded)
{
    struct sums sums = {0};
    add_tests_and_rules(&sums, graded);
    if (graded->multiplier != 1)
        add_line(&sums, score_round(graded->raw_score * graded->multiplier) - total_of(&sums),
                 pool_printf(&sums.pool, "%.0f day%s late, so %g%% of %s is kept",
                             graded->days_late, text_plural((size_t)graded->days_late),
                             graded->multiplier * 100, score_text(graded->raw_score).digits));
    bring_to(&sums, graded_unadjusted_score(graded), "Changed by hand");
    VEC_EACH(const struct adjustment, adjustment, &graded->adjustments)
        add_adjustment(&sums, adjustment);
    bring_to(&sums, fmax(0, total_of(&sums)), "No score goes below 0");
    bring_to(&sums, graded->score, "Changed by hand");
    return sums;
}

void sums_free(struct sums *sums)
{
    VEC_FREE(&sums->lines);
    VEC_FREE(&sums->sections);
    pool_free(&sums->pool);
}
