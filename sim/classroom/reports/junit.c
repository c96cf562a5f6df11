#include "classroom/reports/markup.h"
#include "classroom/reports/reports.h"

static void add_counts(struct buffer *out, const struct graded *first, size_t count)
{
    size_t tests = 0, failures = 0, errors = 0;
    for (size_t i = 0; i < count; i++) {
        tests += first[i].tests.count;
        VEC_EACH(const struct graded_test, test, &first[i].tests) {
            if (test->verdict == VERDICT_INTERNAL_ERROR)
                errors++;
            else if (test->verdict != VERDICT_PASS)
                failures++;
        }
    }
    buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", tests, failures,
                  errors);
}

static void add_case(struct buffer *out, const struct graded *graded,
                     const struct graded_test *test)
{
    markup_printf(out, "    <testcase classname=\"%s\" name=\"%s\"", graded->id, test->name);
    if (test->verdict == VERDICT_PASS) {
        buffer_add_string(out, "/>\n");
        return;
    }
    const char *element = test->verdict == VERDICT_INTERNAL_ERROR ? "error" : "failure";
    markup_printf(out, "><%s type=\"%s\" message=\"%s\">%s</%s></testcase>\n", element,
                  verdict_names[test->verdict], test->summary, test->detail, element);
}

void report_junit(struct buffer *out, const struct results *results)
{
    buffer_add_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    markup_printf(out, "<testsuites name=\"%s\"", results->assignment);
    add_counts(out, results->submissions.items, results->submissions.count);
    VEC_EACH(const struct graded, graded, &results->submissions) {
        markup_printf(out, "  <testsuite name=\"%s\"", graded->id);
        add_counts(out, graded, 1);
        buffer_printf(out, "    <properties><property name=\"score\" value=\"%s\"/></properties>\n",
                      report_grade(graded).digits);
        VEC_EACH(const struct graded_test, test, &graded->tests)
            add_case(out, graded, test);
        if (*graded->messages)
            markup_printf(out, "    <system-err>%s</system-err>\n", graded->messages);
        buffer_add_string(out, "  </testsuite>\n");
    }
    buffer_add_string(out, "</testsuites>\n");
}
