#include "classroom/reports/markup.h"
#include "classroom/reports/reports.h"

static void add_attribute(struct buffer *out, const char *name, const char *value)
{
    buffer_printf(out, " %s=\"", name);
    markup_add(out, value);
    buffer_add_char(out, '"');
}

static void add_counts(struct buffer *out, const struct graded *first, size_t count)
{
    size_t tests = 0, failures = 0, errors = 0;
    for (size_t i = 0; i < count; i++) {
        tests += first[i].tests.count;
        VEC_EACH(const struct graded_test, test, &first[i].tests) {
            if (test->verdict == VERDICT_INTERNAL_ERROR)
                errors++;
            if (test->verdict != VERDICT_INTERNAL_ERROR && test->verdict != VERDICT_PASS)
                failures++;
        }
    }
    buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", tests, failures,
                  errors);
}

static void add_case(struct buffer *out, const struct graded *graded,
                     const struct graded_test *test)
{
    buffer_add_string(out, "    <testcase");
    add_attribute(out, "classname", graded->id);
    add_attribute(out, "name", test->name);
    if (test->verdict == VERDICT_PASS) {
        buffer_add_string(out, "/>\n");
        return;
    }
    const char *element = test->verdict == VERDICT_INTERNAL_ERROR ? "error" : "failure";
    buffer_printf(out, "><%s", element);
    add_attribute(out, "type", verdict_names[test->verdict]);
    add_attribute(out, "message", test->summary);
    buffer_add_char(out, '>');
    markup_add(out, test->detail);
    buffer_printf(out, "</%s></testcase>\n", element);
}

void report_junit(struct buffer *out, const struct results *results)
{
    buffer_add_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_attribute(out, "name", results->assignment);
    add_counts(out, results->submissions.items, results->submissions.count);
    VEC_EACH(const struct graded, graded, &results->submissions) {
        buffer_add_string(out, "  <testsuite");
        add_attribute(out, "name", graded->id);
        add_counts(out, graded, 1);
        buffer_printf(out, "    <properties><property name=\"score\" value=\"%s\"/></properties>\n",
                      graded->incomplete ? "" : score_text(graded->score).digits);
        VEC_EACH(const struct graded_test, test, &graded->tests)
            add_case(out, graded, test);
        if (*graded->messages) {
            buffer_add_string(out, "    <system-err>");
            markup_add(out, graded->messages);
            buffer_add_string(out, "</system-err>\n");
        }
        buffer_add_string(out, "  </testsuite>\n");
    }
    buffer_add_string(out, "</testsuites>\n");
}
