/* phobos grade handout */
#include "classroom/handout_files.h"
#include "classroom/reports/reports.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "support/utf8.h"

enum {
    MOST_LISTED_FILES = 40
};

static int print_summary(const struct assignment *assignment, const struct handout *handout,
                         const char *path)
{
    struct buffer text = {0}, out = {0};
    size_t visible = assignment->test_count - assignment->hidden_count;
    buffer_printf(&text, "Wrote %s, with %zu of %zu test%s. Students can read all of this:\n", path,
                  visible, assignment->test_count, text_plural(assignment->test_count));
    for (size_t i = 0; i < handout->files.count && i < MOST_LISTED_FILES; i++)
        buffer_printf(&text, "  %s\n", handout->files.items[i].name);
    if (handout->files.count > MOST_LISTED_FILES)
        buffer_printf(&text, "  and %zu more\n", handout->files.count - MOST_LISTED_FILES);
    buffer_add_text(&text, buffer_text(&handout->notices));
    struct results results = {0};
    review_add_all(&results.review, &assignment->review);
    review_sort(&results.review);
    report_review_text(&text, &results);
    results_free(&results);
    utf8_add_lines(&out, "", buffer_text(&text));
    buffer_free(&text);
    return output_save("-", &out);
}

static int write_handout(const struct assignment *assignment, const char *path)
{
    struct handout handout = {0};
    struct buffer error = {0};
    int status;
    if (!handout_make(&handout, assignment, &error))
        status = grade_complain(EXIT_ASSEMBLY, &error);
    else if (!handout_write(&handout, path, &error))
        status = grade_complain(EXIT_CANNOT_WRITE, &error);
    else
        status = print_summary(assignment, &handout, path);
    handout_free(&handout);
    return status;
}

static int handout_main(char **arguments)
{
    const char *path = NULL;
    const struct option output = {"-o, --output", "FOLDER", take_string, &path,
                                  "where it goes; a name that ends in .zip makes a ZIP"};
    struct option_list options = {0};
    options_add(&options, "Options", &output, 1);
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_handout_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count != 1 || operands.rest_count > 0 || !path)
        return complain(EXIT_USAGE, "name one assignment, and a folder for the handout with -o");
    struct assignment *assignment;
    status = grade_load_assignment(operands.names[0], false, &assignment);
    if (status == EXIT_OK)
        status = write_handout(assignment, path);
    assignment_free(assignment);
    return status;
}

const struct command grade_handout_command = {
    .name = "grade handout",
    .usage = "ASSIGNMENT.yaml -o FOLDER",
    .about = "Writes what students get: the starter files, and the visible tests and the rules\n"
             "with the reference's results filled in. It holds nothing of the solution or of\n"
             "hidden tests. Students run it with 'phobos test', in phobos.html or in VS Code.\n",
    .examples = "  phobos grade handout hw1/assignment.yaml -o hw1-handout\n"
                "  phobos grade handout hw1/assignment.yaml -o hw1.zip\n",
    .main = handout_main,
};
