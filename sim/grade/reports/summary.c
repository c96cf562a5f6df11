#include "grade/common/words.h"
#include "grade/reports/reports.h"
#include "grade/reports/statistics.h"

enum {
    MOST_LISTED = 8
};

static const char *cause_of(const struct graded *graded)
{
    VEC_EACH(const struct test_result, test, &graded->tests) {
        if (test->verdict == VERDICT_INTERNAL_ERROR)
            return test->summary;
    }
    return graded->problem;
}

static void add_rest(struct buffer *out, size_t count)
{
    if (count > MOST_LISTED)
        buffer_printf(out, "  and %zu more\n", count - MOST_LISTED);
}

static void add_concern(struct buffer *out, const struct results *results, enum concern concern)
{
    size_t count = count_concern(results, concern), shown = 0;
    if (count == 0)
        return;
    buffer_printf(out, "\n%zu student%s %s:\n", count, plural(count), concern_text(concern));
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (!has_concern(graded, concern) || shown++ >= MOST_LISTED)
            continue;
        const char *cause = cause_of(graded);
        buffer_printf(out, "  %s%s%s%s%s\n", graded->id, *graded->name ? " " : "", graded->name,
                      *cause ? ": " : "", cause);
    }
    add_rest(out, count);
}

void report_summary(struct buffer *out, const struct results *results)
{
    struct buffer text = {0};
    struct statistics all = statistics_of(results);
    size_t count = results->submissions.count, strays = results->strays.count;
    buffer_printf(&text, "%s: %zu student%s", results->assignment, count, plural(count));
    if (strcmp(results->site, "none") != 0)
        buffer_printf(&text, " from %s", results->site);
    if (results->shard_count > 1)
        buffer_printf(&text, " (shard %.0f of %.0f)", results->shard, results->shard_count);
    buffer_printf(&text, "\nMean %s and median %s of %s; %zu with full marks\n",
                  score_text(all.mean).digits, score_text(all.median).digits,
                  score_text(results->max_score).digits, all.histogram[HISTOGRAM_BARS - 1]);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (all.verdicts[verdict] > 0)
            buffer_printf(&text, "  %7zu %s\n", all.verdicts[verdict], verdict_name(verdict));
    }
    for (enum concern concern = 0; concern < CONCERN_COUNT; concern++)
        add_concern(&text, results, concern);
    if (strays > 0)
        buffer_printf(&text, "\n%zu file%s not used:\n", strays, plural(strays));
    for (size_t i = 0; i < strays && i < MOST_LISTED; i++)
        buffer_printf(&text, "  %s: %s\n", results->strays.items[i].path,
                      results->strays.items[i].reason);
    add_rest(&text, strays);
    add_lines(out, "", buffer_text(&text));
    buffer_free(&text);
}
