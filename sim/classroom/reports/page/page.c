/* report.html: its frame, and the parts that need no file of their own. */
#include "classroom/reports/markup.h"
#include "classroom/reports/page/parts.h"
#include "embedded/reports/page/report.css.h"
#include "embedded/reports/page/report.js.h"

enum {
    HISTOGRAM_HEIGHT = 140,
    MOST_REASONS_SHOWN = 8, /* beside a student; opening them shows the rest */
};

/* Only the page's own script and style count, and the script cannot turn text into markup. */
#define POLICY                                                                           \
    "default-src 'none'; script-src " REPORT_JS_HASH "; style-src " REPORT_CSS_HASH "; " \
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

void page_add_student_link(struct buffer *out, const struct results *results,
                           const struct graded *graded)
{
    buffer_printf(out, "<a href=\"#s%td\">", graded - results->submissions.items);
    markup_printf(out, "%s</a>", *graded->name ? graded->name : graded->id);
}

/* One line of the review: the items from `first` up to `end`, which share a detail. */
static void add_review_line(struct buffer *out, const struct results *results,
                            const struct review_item *first, const struct review_item *end)
{
    markup_printf(out, "<li>%s", first->detail);
    const char *separator = *first->detail ? ": " : "";
    for (const struct review_item *item = first; item < end; item++) {
        if (!*item->student)
            continue;
        buffer_add_string(out, separator);
        separator = ", ";
        const struct graded *graded = results_find(results, item->student);
        if (graded)
            page_add_student_link(out, results, graded);
        else
            markup_add(out, item->student);
    }
    buffer_add_char(out, '\n');
}

static void add_review(struct buffer *out, const struct results *results)
{
    const struct review *review = &results->review;
    if (review->items.count == 0)
        return;
    buffer_add_string(out, "<h2 id=\"review\">To review</h2>\n");
    for (const struct review_item *item = review->items.items; item <= VEC_LAST(&review->items);) {
        const struct review_kind *kind = &review_kinds[item->code];
        const struct review_item *end = review_end_of_code(review, item);
        struct buffer heading = {0};
        review_add_heading(&heading, item, end);
        markup_printf(out, "<div class=\"review\"><b>%s</b> <code>%s</code><ul tabindex=\"0\">\n",
                      buffer_string(&heading), kind->name);
        out->failed |= heading.failed;
        buffer_free(&heading);
        while (item < end) {
            const struct review_item *next = review_end_of_detail(review, item);
            add_review_line(out, results, item, next);
            item = next;
        }
        markup_printf(out, "</ul><small>%s</small></div>\n", kind->cure);
    }
}

static void add_change(struct buffer *out, const struct results *results,
                       const struct grade_change *change)
{
    const struct graded *graded = results_find(results, change->id);
    buffer_add_string(out, "<li>");
    if (graded)
        page_add_student_link(out, results, graded);
    else
        markup_add(out, change->id);
    buffer_add_string(out, " <b>");
    report_add_change(out, change);
    buffer_add_string(out, "</b>");
    for (size_t i = 0; i < change->reasons.count && i < MOST_REASONS_SHOWN; i++)
        markup_printf(out, "%s %s", i == 0 ? ":" : ";", change->reasons.items[i].text);
    if (change->reasons.count > MOST_REASONS_SHOWN)
        buffer_printf(out, "; and %zu more", change->reasons.count - MOST_REASONS_SHOWN);
    buffer_add_char(out, '\n');
}

static bool has_changes(const struct results *results)
{
    return results->grade_changes.count > 0 || results->assignment_changes.count > 0;
}

static void add_changes(struct buffer *out, const struct results *results)
{
    if (!has_changes(results))
        return;
    buffer_add_string(out, "<h2 id=\"changes\">Changed by the regrade</h2>\n");
    if (results->assignment_changes.count > 0) {
        buffer_add_string(out, "<div class=\"changes\"><b>The assignment</b><ul tabindex=\"0\">\n");
        VEC_EACH(const struct change_reason, reason, &results->assignment_changes)
            markup_printf(out, "<li>%s\n", reason->text);
        buffer_add_string(out, "</ul></div>\n");
    }
    size_t count = results->grade_changes.count;
    if (count == 0)
        return;
    buffer_printf(out, "<div class=\"changes\"><b>%zu student%s</b><ul tabindex=\"0\">\n", count,
                  text_plural(count));
    VEC_EACH(const struct grade_change, change, &results->grade_changes)
        add_change(out, results, change);
    buffer_add_string(out, "</ul></div>\n");
}

static void add_histogram(struct buffer *out, const struct class_statistics *all)
{
    size_t tallest = 1;
    for (size_t i = 0; i < HISTOGRAM_BARS; i++) {
        if (all->histogram[i] > tallest)
            tallest = all->histogram[i];
    }
    buffer_add_string(out, "<h2 id=\"scores\">Scores</h2>\n<div class=\"histogram\">\n");
    for (size_t i = 0; i < HISTOGRAM_BARS; i++) {
        if (i == BAR_ABOVE_FULL_MARKS && all->histogram[i] == 0)
            continue;
        buffer_printf(out, "<div>%zu<svg height=\"%zu\" aria-hidden=\"true\"></svg><small>",
                      all->histogram[i], 1 + all->histogram[i] * HISTOGRAM_HEIGHT / tallest);
        if (i == BAR_ABOVE_FULL_MARKS)
            buffer_add_string(out, "&gt;100");
        else if (i == BAR_OF_FULL_MARKS)
            buffer_add_string(out, "100");
        else
            buffer_printf(out, "%zu&ndash;%zu", i * 10, i * 10 + 9);
        buffer_add_string(out, "%</small></div>\n");
    }
    buffer_add_string(out, "</div>\n");
}

static void add_opening(struct buffer *out, const struct results *results,
                        const struct class_statistics *all)
{
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"" POLICY "\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<style>%s</style>\n",
                  report_css);
    markup_printf(out, "<title>%s</title>\n<main><h1>%s</h1>\n", results->assignment,
                  results->assignment);
    size_t count = results->submissions.count;
    buffer_printf(out,
                  "<p class=\"soft\">%zu student%s &middot; mean %s &middot; median %s &middot; "
                  "out of %s</p>\n<nav>",
                  count, text_plural(count), score_text(all->mean).digits,
                  score_text(all->median).digits, score_text(results->max_score).digits);
    if (has_changes(results))
        buffer_add_string(out, "<a href=\"#changes\">Changes</a>");
    if (results->review.items.count > 0)
        buffer_add_string(out, "<a href=\"#review\">To review</a>");
    buffer_add_string(out, "<a href=\"#scores\">Scores</a><a href=\"#tests\">Tests</a>"
                           "<a href=\"#students\">Students</a></nav>\n");
}

/* The students' own data is most of the file. It comes last, so the page works before it is read.
 */
void report_html(struct buffer *out, const struct results *results)
{
    struct class_statistics all = statistics_of(results);
    add_opening(out, results, &all);
    add_changes(out, results);
    add_review(out, results);
    add_histogram(out, &all);
    page_add_tests(out, results);
    buffer_add_string(out, "<h2 id=\"students\">Students</h2>\n");
    page_add_class_data(out, results);
    buffer_printf(out, "</main>\n<script>%s</script>\n", report_js);
    page_add_student_data(out, results);
    buffer_add_string(out, "</html>\n");
}
