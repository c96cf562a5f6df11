#include "classroom/reports/reports.h"
#include "support/utf8.h"

#include <math.h>

struct tally {
    const struct broken_rule *example;
    size_t count;
};

/* A slip in a rule, such as a misspelt label, shows only in how many broke it. */
static void add_broken_rules(struct buffer *out, const struct results *results)
{
    VEC(struct tally) tallies = {0};
    VEC_EACH(const struct graded, graded, &results->submissions) {
        VEC_EACH(const struct broken_rule, rule, &graded->rules) {
            size_t i = 0;
            while (i < tallies.count &&
                   (strcmp(tallies.items[i].example->name, rule->name) != 0 ||
                    strcmp(tallies.items[i].example->section, rule->section) != 0))
                i++;
            if (i < tallies.count)
                tallies.items[i].count++;
            else
                out->failed |= !VEC_PUSH(&tallies, (struct tally){rule, 1});
        }
    }
    if (tallies.count > 0)
        buffer_add_string(out, "\nBroken rules, each with an example:\n");
    VEC_EACH(const struct tally, tally, &tallies) {
        const struct broken_rule *rule = tally->example;
        buffer_printf(out, "  %7zu %s", tally->count, rule->name);
        if (*rule->section)
            buffer_printf(out, " in %s", rule->section);
        buffer_printf(out, ": %s\n", rule->reason);
    }
    VEC_FREE(&tallies);
}

/* It says what is kept, in case the assignment's `late` was meant as what is taken away. */
static void add_lateness(struct buffer *out, const struct results *results)
{
    size_t count = 0;
    double least = 1, most = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (graded->lateness != LATENESS_LATE)
            continue;
        count++;
        least = fmin(least, graded->multiplier);
        most = fmax(most, graded->multiplier);
    }
    if (count == 0)
        return;
    buffer_printf(out, "\n%zu student%s late, keeping %g%%", count, text_plural(count),
                  least * 100);
    if (most > least)
        buffer_printf(out, " to %g%%", most * 100);
    buffer_add_string(out, " of the score\n");
}

static void add_adjustments(struct buffer *out, const struct results *results)
{
    size_t up = 0, down = 0, same = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (graded->adjustments.count == 0)
            continue;
        if (graded->score > graded->unadjusted_score)
            up++;
        else if (graded->score < graded->unadjusted_score)
            down++;
        else
            same++;
    }
    size_t count = up + down + same;
    if (count > 0)
        buffer_printf(out, "\n%zu student%s with adjustments: %zu up, %zu down, %zu the same\n",
                      count, text_plural(count), up, down, same);
}

void report_summary(struct buffer *out, const struct results *results)
{
    struct buffer text = {0};
    struct class_statistics all = statistics_of(results);
    size_t count = results->submissions.count, above = all.histogram[BAR_ABOVE_FULL_MARKS];
    buffer_printf(&text, "%s: %zu student%s", results->assignment, count, text_plural(count));
    if (strcmp(results->site, "none") != 0)
        buffer_printf(&text, " from %s", results->site);
    if (results->shard_count > 1)
        buffer_printf(&text, " (shard %.0f of %.0f)", results->shard, results->shard_count);
    buffer_printf(&text, "\nMean %s and median %s of %s; %zu with full marks",
                  score_text(all.mean).digits, score_text(all.median).digits,
                  score_text(results->max_score).digits, all.histogram[BAR_OF_FULL_MARKS] + above);
    if (above > 0)
        buffer_printf(&text, ", %zu of them with more", above);
    buffer_add_char(&text, '\n');
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (all.verdicts[verdict] > 0)
            buffer_printf(&text, "  %7zu %s\n", all.verdicts[verdict], verdict_names[verdict]);
    }
    add_broken_rules(&text, results);
    add_lateness(&text, results);
    add_adjustments(&text, results);
    report_changes_text(&text, results);
    report_review_text(&text, results);
    utf8_add_lines(out, "", buffer_text(&text));
    out->failed |= text.failed;
    buffer_free(&text);
}
