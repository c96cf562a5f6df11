/* Each test's pass rate, with identical failures grouped. */
#include "classroom/reports/markup.h"
#include "classroom/reports/page/parts.h"
#include "classroom/reports/sums.h"

enum {
    MOST_GROUPS_SHOWN = 30, /* for each test */
    MOST_NAMES_SHOWN = 200, /* in a list of students */
};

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

void page_add_debug_option(struct buffer *out, const struct graded *graded,
                           const struct graded_test *test)
{
    buffer_add_string(out, "--debug");
    add_shell_word(out, graded->id);
    if (test->hidden)
        buffer_printf(out, " '" HIDDEN_TEST "'", test->hidden_number);
    else
        add_shell_word(out, test->name);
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
        page_add_student_link(out, results, rows[i].graded);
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
        page_add_debug_option(&option, rows->graded, test);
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
    markup_printf(out, "<details class=\"test\"><summary>%s <small>", test->name);
    if (test->hidden)
        buffer_printf(out, HIDDEN_TEST, test->hidden_number);
    if (test->hidden && test->extra_credit)
        buffer_add_string(out, ", ");
    if (test->extra_credit)
        buffer_add_string(out, "extra credit");
    buffer_printf(out,
                  "</small><span>%zu%% pass<svg class=\"rate\" aria-hidden=\"true\">"
                  "<rect width=\"%zu%%\" height=\"100%%\"/></svg>"
                  "<span class=\"count\">%zu of %zu</span></span></summary>\n",
                  percent, percent, tried - failed, tried);
    add_groups(out, results, rows, failed);
    buffer_add_string(out, "</details>\n");
}

/* The mean subtotal of each section, among those who handed in work; NULL when out of memory. */
static double *find_means(const struct results *results, size_t count, struct pool *pool)
{
    double *means = pool_array(pool, count, sizeof *means), students = 0;
    VEC_EACH(const struct graded, graded, &results->submissions) {
        if (!means || *graded->problem || graded_has_internal_error(graded))
            continue;
        struct sums sums = sums_of(graded);
        for (size_t i = 0; i < count && i < sums.sections.count; i++)
            means[i] += sums.sections.items[i].score;
        students++;
        pool->failed |= sums.pool.failed;
        sums_free(&sums);
    }
    for (size_t i = 0; means && students > 0 && i < count; i++)
        means[i] /= students;
    return means;
}

void page_add_tests(struct buffer *out, const struct results *results)
{
    if (results->submissions.count == 0)
        return;
    buffer_add_string(out,
                      "<h2 id=\"tests\">Tests</h2>\n<p class=\"soft\">Open a test to see how it "
                      "was failed, with identical failures grouped.</p>\n");
    struct sums first = sums_of(results->submissions.items);
    struct failure_row *rows = pool_array(&first.pool, results->submissions.count, sizeof *rows);
    const double *means = find_means(results, first.sections.count, &first.pool);
    for (size_t i = 0; rows && means && i < first.sections.count; i++) {
        const struct section_sum *section = &first.sections.items[i];
        if (first.sections.count > 1 || *section->name)
            markup_printf(out, "<h3>%s <small>mean %s of %s</small></h3>\n",
                          page_section_title(section->name), score_text(means[i]).digits,
                          score_text(section->max_score).digits);
        for (size_t k = 0; k < section->test_count; k++)
            add_test(out, results, section->first_test + k, rows);
    }
    out->failed |= first.pool.failed;
    sums_free(&first);
}
