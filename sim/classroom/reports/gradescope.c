#include "classroom/reports/reports.h"
#include "classroom/results/stored.h"

/* A hidden test's name and cause stay out, since Gradescope shows it once grades are published. */
static json_t *test_as_json(const struct graded_test *test)
{
    struct buffer name = {0}, output = {0};
    if (test->hidden)
        buffer_printf(&name, HIDDEN_TEST, test->hidden_number);
    else if (*test->section)
        buffer_printf(&name, "%s: %s", test->section, test->name);
    else
        buffer_add_string(&name, test->name);
    if (test->extra_credit)
        buffer_printf(&name, " (extra credit: %s)", score_text(test->max_score).digits);
    if (!test->hidden && *test->summary)
        buffer_printf(&output, "%s: %s\n\n",
                      test->verdict == VERDICT_PASS ? "but" : verdict_names[test->verdict],
                      test->summary);
    if (!test->hidden)
        buffer_add_string(&output, test->detail);

    /* The maxima must add up to full marks. */
    double share = test->extra_credit ? 0 : test->max_score;
    json_t *json =
        json_pack("{s:o, s:o, s:o, s:s, s:o, s:s}", "name", stored_text(buffer_string(&name)),
                  "score", stored_number(test->score), "max_score", stored_number(share), "status",
                  test->verdict == VERDICT_PASS ? "passed" : "failed", "output",
                  stored_text(buffer_string(&output)), "visibility",
                  test->hidden ? "after_published" : "visible");
    buffer_free(&name);
    buffer_free(&output);
    return json;
}

void report_gradescope(struct buffer *out, const struct graded *graded)
{
    json_t *tests = json_array();
    VEC_EACH(const struct graded_test, test, &graded->tests)
        tests = stored_append(tests, test_as_json(test));
    struct buffer overview = {0};
    feedback_add_overview(&overview, graded);

    /* The default format of the top-level output is rendered as HTML. */
    json_t *json =
        json_pack("{s:o, s:o, s:s, s:s, s:s, s:o}", "score", stored_number(graded->score), "output",
                  stored_text(buffer_string(&overview)), "output_format", "text",
                  "test_output_format", "text", "test_name_format", "text", "tests", tests);
    stored_add_and_release(out, json, JSON_INDENT(2));
    buffer_add_char(out, '\n');
    buffer_free(&overview);
}
