#include "classroom/reports/feedback_names.h"
#include "classroom/reports/markup.h"
#include "classroom/reports/reports.h"

enum {
    MOST_GROUPS_SHOWN = 30, /* for each test */
    MOST_NAMES_SHOWN = 200, /* in a list of students */
};

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    ":root{color-scheme:light dark;--line:#8884;--soft:#8882;--good:#2e8b57;--bad:#d0453a;"
    "--part:#d99a1b;--bar:#4a7fc1}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:66em;margin:2em auto;padding:0 1em}\n"
    "h1{margin-bottom:0}h2{margin-top:1.8em;border-bottom:1px solid var(--line)}\n"
    "a{color:inherit}small,.soft{opacity:.7}\n"
    "pre{background:var(--soft);padding:.7em;overflow:auto;font-size:13px;margin:.4em 0}\n"
    "table{border-collapse:collapse;width:100%}\n"
    "th,td{text-align:left;padding:.25em .6em;border-bottom:1px solid var(--line);"
    "vertical-align:top;overflow-wrap:anywhere}\n"
    "td:first-child{min-width:10em}.n{text-align:right;white-space:nowrap}\n"
    "tr:target{background:var(--soft)}\n"
    ".review{border-left:4px solid var(--part);background:var(--soft);padding:.5em .8em;"
    "margin:.7em 0;overflow-wrap:anywhere}\n"
    ".review ul{margin:.3em 0;padding-left:1.4em;max-height:16em;overflow:auto}\n"
    ".histogram{display:flex;gap:6px;align-items:flex-end;text-align:center}\n"
    ".histogram>div{flex:1}.histogram b{display:block;background:var(--bar);min-height:1px}\n"
    ".rate{display:inline-block;width:12em;height:.8em;background:var(--bad);margin:0 .6em}\n"
    ".rate b{display:block;height:100%;background:var(--good)}\n"
    "summary{cursor:pointer;padding:.25em 0;overflow-wrap:anywhere}\n"
    "details details,details>p{margin-left:1.4em}\n"
    ".test>summary{border-bottom:1px solid var(--line)}.test>summary>span{float:right}\n"
    ".count{display:inline-block;min-width:5.5em;text-align:right}\n"
    "code{background:var(--soft);padding:0 .3em;border-radius:3px}\n"
    "i{display:inline-block;width:.7em;height:.9em;margin-right:2px;background:var(--bad)}\n"
    "i.p{background:var(--good)}i.d{background:var(--part)}i.z{background:var(--line)}\n"
    "</style>\n";

static void add_student_link(struct buffer *out, const struct results *results,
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
            add_student_link(out, results, graded);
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
    buffer_add_string(out, "<h2>To review</h2>\n");
    for (const struct review_item *item = review->items.items; item <= VEC_LAST(&review->items);) {
        const struct review_kind *kind = &review_kinds[item->code];
        const struct review_item *end = review_end_of_code(review, item);
        struct buffer heading = {0};
        review_add_heading(&heading, item, end);
        markup_printf(out, "<div class=\"review\"><b>%s</b> <code>%s</code><ul>\n",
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

static void add_histogram(struct buffer *out, const struct class_statistics *all)
{
    size_t tallest = 1;
    for (size_t i = 0; i < HISTOGRAM_BARS; i++) {
        if (all->histogram[i] > tallest)
            tallest = all->histogram[i];
    }
    buffer_add_string(out, "<h2>Scores</h2>\n<div class=\"histogram\">\n");
    for (size_t i = 0; i < HISTOGRAM_BARS; i++) {
        buffer_printf(out, "<div>%zu<b style=\"height:%zupx\"></b><small>%zu", all->histogram[i],
                      all->histogram[i] * 140 / tallest, i * 10);
        if (i + 1 < HISTOGRAM_BARS)
            buffer_printf(out, "&ndash;%zu", i * 10 + 9);
        buffer_add_string(out, "%</small></div>\n");
    }
    buffer_add_string(out, "</div>\n");
}

struct failure_row {
    const struct graded *graded;
    const struct graded_test *test;
    size_t group_size; /* on the first of those that failed alike; else 0 */
};

static int compare_failures(const struct failure_row *a, const struct failure_row *b)
{
    int order = (int)a->test->verdict - (int)b->test->verdict;
    return order ? order : strcmp(a->test->summary, b->test->summary);
}

static int compare_rows(const void *a, const void *b)
{
    const struct failure_row *first = a, *second = b;
    int order = compare_failures(first, second);
    return order ? order : (first->graded > second->graded) - (first->graded < second->graded);
}

static void add_shell_word(struct buffer *out, const char *word)
{
    buffer_add_string(out, " '");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add_string(out, "'\\''");
        else
            buffer_add_char(out, *word);
    }
    buffer_add_char(out, '\'');
}

static void add_group(struct buffer *out, const struct results *results,
                      const struct failure_row *rows)
{
    const struct graded_test *test = rows->test;
    buffer_printf(out, "<details><summary><b>%zu</b> ", rows->group_size);
    markup_printf(out, "<code>%s</code> %s</summary><p>", verdict_names[test->verdict],
                  test->summary);
    for (size_t i = 0; i < rows->group_size && i < MOST_NAMES_SHOWN; i++) {
        if (i > 0)
            buffer_add_string(out, ", ");
        add_student_link(out, results, rows[i].graded);
    }
    if (rows->group_size > MOST_NAMES_SHOWN)
        buffer_add_string(out, " and others");
    buffer_add_string(out, "</p>");
    const char *detail =
        test->verdict == VERDICT_ASSEMBLY_ERROR ? rows->graded->messages : test->detail;
    if (*detail)
        markup_printf(out, "<pre>%s</pre>", detail);
    if (test->steps > 0) {
        struct buffer option = {0};
        buffer_add_string(&option, "--debug");
        add_shell_word(&option, rows->graded->id);
        if (test->hidden)
            buffer_printf(&option, " '" HIDDEN_TEST "'", test->hidden_number);
        else
            add_shell_word(&option, test->name);
        markup_printf(
            out,
            "<p class=\"soft\">To step through it, add <code>%s</code> to the grading command.</p>",
            buffer_string(&option));
        buffer_free(&option);
    }
    buffer_add_string(out, "</details>\n");
}

/* Lists the ways in which a test was failed, the most common first. */
static void add_groups(struct buffer *out, const struct results *results, struct failure_row *rows,
                       size_t count)
{
    qsort(rows, count, sizeof *rows, compare_rows);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (compare_failures(&rows[first], &rows[i]) != 0)
            first = i;
        rows[first].group_size++;
    }
    size_t left = count;
    for (size_t shown = 0; left > 0 && shown < MOST_GROUPS_SHOWN; shown++) {
        struct failure_row *largest = rows;
        for (size_t i = 0; i < count; i++) {
            if (rows[i].group_size > largest->group_size)
                largest = &rows[i];
        }
        add_group(out, results, largest);
        left -= largest->group_size;
        largest->group_size = 0;
    }
    if (left > 0)
        buffer_printf(out, "<p class=\"soft\">%zu more failed in rarer ways.</p>\n", left);
}

static void add_test(struct buffer *out, const struct results *results, size_t index,
                     struct failure_row *rows)
{
    size_t tried = 0, failed = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        const struct graded_test *test = &graded->tests.items[index];
        if (!*graded->problem)
            tried++;
        if (!*graded->problem && test->verdict != VERDICT_PASS)
            rows[failed++] = (struct failure_row){graded, test};
    }
    const struct graded_test *test = &results->submissions.items->tests.items[index];
    size_t percent = tried > 0 ? (tried - failed) * 100 / tried : 0;
    markup_printf(out, "<details class=\"test\"><summary>%s <small>%s", test->name, test->section);
    if (test->hidden && *test->section)
        buffer_add_string(out, ", ");
    if (test->hidden)
        buffer_printf(out, HIDDEN_TEST, test->hidden_number);
    buffer_printf(
        out,
        "</small><span>%zu%% pass<span class=\"rate\"><b style=\"width:%zu%%\"></b></span>"
        "<span class=\"count\">%zu of %zu</span></span></summary>\n",
        percent, percent, tried - failed, tried);
    add_groups(out, results, rows, failed);
    buffer_add_string(out, "</details>\n");
}

static void add_tests(struct buffer *out, const struct results *results)
{
    buffer_add_string(out,
                      "<h2>Tests</h2>\n<p class=\"soft\">Open a test to see how it was failed, "
                      "with identical failures grouped.</p>\n");
    struct failure_row *rows = calloc(results->submissions.count + 1, sizeof *rows);
    out->failed |= !rows;
    for (size_t i = 0; rows && i < results_test_count(results); i++)
        add_test(out, results, i, rows);
    free(rows);
}

/* The class of a test's square, which gives its colour. */
static const char *square_class(const struct graded *graded, const struct graded_test *test)
{
    if (*graded->problem)
        return "z";
    if (test->verdict != VERDICT_PASS)
        return "f";
    return test->score < test->max_score ? "d" : "p";
}

static void add_student(struct buffer *out, const struct graded *graded, size_t index,
                        const struct feedback_names *names)
{
    struct buffer remarks = {0};
    struct pool pool = {0};
    buffer_printf(out, "<tr id=\"s%zu\">", index);
    markup_printf(out, "<td><a href=\"%s\">%s</a> %s<td class=\"n\">%s<td>",
                  feedback_path(names, graded->id, &pool), graded->id, graded->name,
                  graded->incomplete ? "?" : score_text(graded->score).digits);
    VEC_EACH(const struct graded_test, test, &graded->tests) {
        markup_printf(out, "<i class=\"%s\" title=\"%s", square_class(graded, test), test->name);
        if (test->hidden)
            buffer_printf(out, " (" HIDDEN_TEST ")", test->hidden_number);
        buffer_printf(out, ": %s\"></i>", verdict_names[test->verdict]);
    }
    feedback_add_remarks(&remarks, graded);
    markup_printf(out, "<td>%s", pool_take(&pool, &remarks).data);
    if (*graded->notes)
        markup_printf(out, " <small>%s</small>", graded->notes);
    buffer_add_char(out, '\n');
    out->failed |= pool.failed;
    pool_free(&pool);
}

static void add_students(struct buffer *out, const struct results *results)
{
    struct feedback_names names = {0};
    struct pool pool = {0};
    VEC_EACH(const struct graded, graded, &results->submissions)
        feedback_names_add(&names, graded->id, &pool);
    for (size_t i = 0; i < results->submissions.count; i++)
        add_student(out, &results->submissions.items[i], i, &names);
    out->failed |= pool.failed;
    map_free(&names.by_folded_id);
    pool_free(&pool);
}

void report_html(struct buffer *out, const struct results *results)
{
    struct class_statistics all = statistics_of(results);
    size_t count = results->submissions.count;
    buffer_add_string(out, page_head);
    markup_printf(out, "<title>%s</title><h1>%s</h1>", results->assignment, results->assignment);
    buffer_printf(out,
                  "\n<p class=\"soft\">%zu student%s &middot; mean %s &middot; median %s &middot; "
                  "out of %s</p>\n",
                  count, text_plural(count), score_text(all.mean).digits,
                  score_text(all.median).digits, score_text(results->max_score).digits);
    add_review(out, results);
    add_histogram(out, &all);
    add_tests(out, results);
    buffer_add_string(out, "<h2>Students</h2>\n<table>\n"
                           "<tr><th>Student<th class=\"n\">Score<th>Tests<th>Remarks\n");
    add_students(out, results);
    buffer_add_string(out, "</table>\n</html>\n");
}
