/* phobos test */
#include "classroom/reports/reports.h"
#include "classroom/system/judge_commands.h"
#include "classroom/system/zones.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "judge/selftest/workspace.h"
#include "platform/disk.h"
#include "platform/pages.h"
#include "support/utf8.h"

enum {
    EXIT_TEST_FAILED = 1
};

struct test_options {
    const char *junit, *debugged;
    bool allows_commands, no_jit;
    struct front_end front_end;
};

static void add_options(struct option_list *list, struct test_options *options)
{
    const struct option running[] = {
        {"--junit", "FILE", take_string, &options->junit, "also write the results as JUnit XML"},
        {"--allow-commands", NULL, take_flag, &options->allows_commands,
         "run a judge that is a command, with your permissions"},
        {"--no-jit", NULL, take_flag, &options->no_jit, setting_find("no_jit")->help},
    };
    options_add(list, "Options", running, COUNT_OF(running));
    debug_add_options(list, &options->front_end);
    const struct option debug = {"--debug", "TEST", take_string, &options->debugged,
                                 "open this test, by name or number, in the debugger"};
    options_add(list, NULL, &debug, 1);
}

static bool loses_points_by_rule(const struct graded *graded)
{
    VEC_EACH(const struct broken_rule, rule, &graded->rules) {
        if (rule->dealbreaker || rule->deduction > 0)
            return true;
    }
    return false;
}

static size_t count_passes(const struct graded *graded)
{
    size_t count = 0;
    VEC_EACH(const struct graded_test, test, &graded->tests)
        count += test->verdict == VERDICT_PASS;
    return count;
}

/* The number of the first test that failed while it ran; 0 if none did. */
static size_t first_to_debug(const struct graded *graded)
{
    for (size_t i = 0; i < graded->tests.count; i++) {
        if (graded->tests.items[i].verdict != VERDICT_PASS && graded->tests.items[i].steps > 0)
            return i + 1;
    }
    return 0;
}

static int print_feedback(const struct workspace *workspace, const struct graded *graded)
{
    struct buffer out = {0};
    report_feedback(&out, workspace->assignment->name, graded);
    buffer_printf(&out, "\n%zu of %zu test%s passed, for %s of %s points.\n", count_passes(graded),
                  graded->tests.count, text_plural(graded->tests.count),
                  score_text(graded->score).digits, score_text(graded->max_score).digits);
    if (loses_points_by_rule(graded))
        buffer_add_string(&out, "A rule is broken; see \"Rules\" above.\n");
    workspace_add_caveats(&out, workspace);
    if (first_to_debug(graded) > 0)
        buffer_printf(&out, "To step through the first failure, add --debug %zu.\n",
                      first_to_debug(graded));
    return output_save("-", &out);
}

static int write_junit(const char *path, const struct workspace *workspace, struct graded graded)
{
    const struct assignment *assignment = workspace->assignment;
    struct inputs inputs = {0};
    struct pool pool = {0};
    publish_add_inputs(&inputs, assignment);
    VEC_EACH(const struct handed_file, file, &workspace->submission.files) {
        if (file->source)
            inputs_add(&inputs, pool_printf(&pool, "%s%s", assignment->folder, file->path));
    }
    int status = output_protect(&inputs, path);
    inputs_free(&inputs);
    pool_free(&pool);
    if (status != EXIT_OK)
        return status;
    graded.id = assignment->name;
    const struct results results = {assignment->name, .submissions = {&graded, 1}};
    struct buffer xml = {0};
    report_junit(&xml, &results);
    return output_save(path, &xml);
}

static int run_tests(struct workspace *workspace, const char *junit)
{
    struct review unheard = {0};
    struct pool pool = {0};
    struct graded graded = grading_run(workspace->assignment, &workspace->submission,
                                       workspace_hand_in(), &unheard, &pool);
    int status = pool.failed ? complain_no_memory() : EXIT_OK;
    bool prints_junit = junit && strcmp(junit, "-") == 0;
    if (status == EXIT_OK && !prints_junit)
        status = print_feedback(workspace, &graded);
    if (status == EXIT_OK && junit)
        status = write_junit(junit, workspace, graded);
    if (status == EXIT_OK && graded.incomplete)
        status = EXIT_FAULT;
    if (status == EXIT_OK &&
        (count_passes(&graded) < graded.tests.count || loses_points_by_rule(&graded)))
        status = EXIT_TEST_FAILED;
    review_free(&unheard);
    pool_free(&pool);
    return status;
}

static int test_main(char **arguments)
{
    struct option_list list = {0};
    struct test_options options = {0};
    add_options(&list, &options);
    struct operand_list operands;
    int status;
    if (!options_parse(&test_command, &list, arguments, &operands, &status))
        return status;
    if (operands.name_count > 1 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "name one folder, which holds " ASSIGNMENT_FILE);
    if ((options.front_end.script || options.front_end.plain) && !options.debugged)
        return complain(EXIT_USAGE, "-x and --plain need --debug");
    if (options.junit && options.debugged)
        return complain(EXIT_USAGE, "--junit and --debug do not go together");
    const char *folder = operands.name_count > 0 ? operands.names[0] : "";
    if (disk_exists(folder) && !disk_is_folder(folder))
        return complain(EXIT_USAGE, "%s is a file; name the folder that holds " ASSIGNMENT_FILE,
                        folder);

    struct grading_system system = {.zones = &zones_of_system};
    if (!options.no_jit)
        system.pages = pages_of_system;
    if (options.allows_commands)
        system.commands = &judge_commands_of_system;
    struct workspace workspace = {0};
    struct buffer error = {0};
    enum workspace_status opened = workspace_open(&workspace, folder, &disk_reader, system, &error);
    if (opened == WORKSPACE_UNREADABLE)
        status = grade_complain(EXIT_CANNOT_READ, &error);
    else if (opened == WORKSPACE_BAD_ASSIGNMENT)
        status = grade_complain(EXIT_ASSEMBLY, &error);
    else if (options.debugged)
        status = grade_debug_test(workspace.assignment, &workspace.submission, options.debugged,
                                  options.front_end);
    else
        status = run_tests(&workspace, options.junit);
    workspace_close(&workspace);
    return status;
}

const struct command test_command = {
    .name = "test",
    .summary = "run an assignment's tests on your own code",
    .usage = "[FOLDER] [options]",
    .about = "Runs the tests of FOLDER/assignment.yaml on the code in FOLDER, which is the\n"
             "current one by default, and shows what feedback would say.\n"
             "\n"
             "The exit status is 0 if all is well, 1 if a test fails or a broken rule costs\n"
             "points, 65 for a wrong assignment, 66 if there is none, and 70 after an internal\n"
             "error.\n",
    .examples = "  phobos test\n"
                "  phobos test hw1 --junit results.xml\n"
                "  phobos test --debug 'empty array'\n",
    .main = test_main,
};
