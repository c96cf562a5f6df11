/* phobos grade autograder: grades one submission on Gradescope's server. The ZIP that runs it is
 * made in gradescope.c. */
#include "classroom/autograder/metadata.h"
#include "classroom/publish/publish.h"
#include "classroom/reports/reports.h"
#include "classroom/workers.h"
#include "cli/grade/shared.h"
#include "cli/output.h"

/* Gradescope shows the script's output to the staff only. */
static void print_review(const struct assignment *assignment, const struct roster *roster)
{
    struct results results = {0};
    struct buffer text = {0};
    review_add_all(&results.review, &assignment->review);
    review_add_all(&results.review, &roster->review);
    review_sort(&results.review);
    report_review_text(&text, &results);
    output_save("-", &text);
    results_free(&results);
}

/* After an internal error no results are written, which Gradescope reports as its own failure. */
static int autograde(const struct assignment *assignment, const char *root, struct roster *roster)
{
    struct pool *pool = &roster->pool;
    struct buffer error = {0}, json = {0};
    const char *submission = pool_printf(pool, "%s/submission", root);
    if (!roster_collect(roster, &submission, 1, &(struct roster_options){.each = true}, &error) ||
        (assignment->due != NO_TIME &&
         !autograder_read_times(pool_printf(pool, "%s/submission_metadata.json", root), assignment,
                                roster->students.items, &error)))
        return grade_complain(EXIT_CANNOT_READ, &error);
    struct graded graded =
        workers_grade_student(assignment, roster, roster->students.items, &roster->review, pool);
    print_review(assignment, roster);
    VEC_EACH(const struct graded_test, test, &graded.tests) {
        if (test->verdict == VERDICT_INTERNAL_ERROR)
            return complain(EXIT_FAULT, "internal error in the test '%s': %s", test->name,
                            test->summary);
    }
    if (pool->failed)
        return complain_no_memory();
    if (!publish_prepare(pool_printf(pool, "%s/results", root), &error))
        return grade_complain(EXIT_CANNOT_WRITE, &error);
    report_gradescope(&json, &graded);
    return output_save(pool_printf(pool, "%s/results/results.json", root), &json);
}

static int autograder_main(char **arguments)
{
    const struct option_list options = {0};
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_autograder_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count != 2 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "name the assignment and Gradescope's folder");
    struct assignment *assignment;
    struct roster roster = {0};
    status = grade_load_assignment(operands.names[0], false, &assignment);
    if (status == EXIT_OK)
        status = autograde(assignment, operands.names[1], &roster);
    roster_free(&roster);
    assignment_free(assignment);
    return status;
}

const struct command grade_autograder_command = {
    .name = "grade autograder",
    .usage = "ASSIGNMENT.yaml FOLDER",
    .about = "Grades FOLDER/submission and writes FOLDER/results/results.json in Gradescope's\n"
             "format. The ZIP from 'phobos grade gradescope' runs this.\n",
    .examples = "  phobos grade autograder assignment.yaml /autograder\n",
    .main = autograder_main,
};
