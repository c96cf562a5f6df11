/* phobos grade --debug. The test is run once as it is for grading, which gives its verdict and all
 * that a dialogue or a judge sent it. The debugger then repeats that run. */
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "judge/verdict/assessment.h"
#include "session/setting_types.h"
#include "support/suggest.h"
#include "support/utf8.h"

static int open_debugger(const struct assessment *assessment, struct front_end front_end)
{
    const struct test_run *graded = &assessment->run;
    const struct test_outcome *outcome = &assessment->outcome;
    struct buffer line = {0}, greeting = {0};
    buffer_add_string(&line, graded->test->name);
    if (graded->test->hidden_number > 0)
        buffer_printf(&line, " (" HIDDEN_TEST ")", graded->test->hidden_number);
    buffer_printf(&line, ": %s", verdict_names[outcome->verdict]);
    if (outcome->summary.size > 0)
        buffer_printf(&line, ": %s", buffer_string(&outcome->summary));
    utf8_add_lines(&greeting, "", buffer_text(&line));

    struct test_run again = {graded->test, graded->build, buffer_text(&graded->sandbox.input),
                             .is_debugged = true};
    front_end.target.setup = test_run_setup(&again);
    front_end.greeting = buffer_string(&greeting);
    int status = front_end_run(&front_end);
    test_run_free(&again);
    buffer_free(&line);
    buffer_free(&greeting);
    return status;
}

static int debug_test(const struct assignment *assignment, const struct test_section *section,
                      const struct test *test, struct submission *submission,
                      struct front_end front_end)
{
    struct build build = build_make(assignment, section->recipe, submission);
    struct rule_monitor monitor = {&build};
    struct assessment assessment = {0};
    if (!build.problem && assessment_run(&assessment, test, &monitor))
        assessment_compare(&assessment);
    if (build.problem)
        output_messages(&build.messages, output_style(false));
    const char *cause = build.problem ? build.problem : buffer_string(&assessment.outcome.summary);
    int status;
    if (assessment.ran)
        status = open_debugger(&assessment, front_end);
    else
        status = complain(EXIT_ASSEMBLY, "there is nothing to run: %s", cause);
    assessment_free(&assessment);
    build_free(&build);
    return status;
}

static int complain_of_name(const char *what, const struct suggestion *suggestion)
{
    if (suggestion->best.size == 0)
        return complain(EXIT_USAGE, "there is no %s '%s'", what, suggestion->typed.data);
    return complain(EXIT_USAGE, "there is no %s '%s'; did you mean '%.*s'?", what,
                    suggestion->typed.data, TEXT_ARG(suggestion->best));
}

int grade_debug(const struct assignment *assignment, const struct roster *roster, const char *id,
                const char *test_name, struct front_end front_end)
{
    const struct student *student = NULL;
    struct suggestion suggestion = suggest_for(text_of(id));
    VEC_EACH(const struct student, each, &roster->students) {
        if (strcmp(each->person.id, id) == 0)
            student = each;
        suggest_consider(&suggestion, text_of(each->person.id));
    }
    if (!student)
        return complain_of_name("student", &suggestion);

    const struct test_section *home = NULL;
    uint64_t number;
    if (!setting_parse_number(test_name, &number))
        number = 0;
    const struct test *chosen =
        assignment_find_test(assignment, test_name, number, &home, &suggestion);
    if (!chosen)
        return complain_of_name("test", &suggestion);

    struct submission submission = {0};
    roster_unpack(&submission, roster, student);
    int status = debug_test(assignment, home, chosen, &submission, front_end);
    submission_free(&submission);
    return status;
}
