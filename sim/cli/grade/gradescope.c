/* phobos grade gradescope: packs an assignment and this program as a ZIP for Gradescope. What then
 * runs there is in autograder.c. */
#include "classroom/autograder/package.h"
#include "cli/grade/shared.h"
#include "cli/notices.h"
#include "cli/output.h"
#include "platform/this_process.h"

static int write_bundle(const struct assignment *assignment, const char *path)
{
    if (!this_process_is_static())
        complain(0, "warning: this phobos is not linked statically, so Gradescope may not run it");
    struct buffer error = {0}, zip = {0};
    if (!autograder_pack(&zip, assignment, (struct text){notices_text, notices_text_size},
                         (struct text){notices_source, notices_source_size}, &error))
        return grade_complain(EXIT_CANNOT_READ, &error);
    return output_save(path, &zip);
}

static int protect_files(const struct assignment *assignment, const char *path)
{
    struct inputs inputs = {0};
    publish_add_inputs(&inputs, assignment);
    int status = output_protect(&inputs, path);
    inputs_free(&inputs);
    if (status == EXIT_OK && !autograder_may_replace(path))
        return complain(EXIT_CANNOT_WRITE,
                        "will not replace %s, which phobos did not write; move it, or name another "
                        "file with -o",
                        path);
    return status;
}

static int gradescope_main(char **arguments)
{
    const char *path = "autograder.zip";
    const struct option output = {"-o, --output", "FILE", take_string, &path,
                                  "the ZIP to write; the default is autograder.zip"};
    struct option_list options = {0};
    options_add(&options, "Options", &output, 1);
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_gradescope_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count != 1 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "name one assignment");
    if (!this_process_linux_program())
        return complain(EXIT_USAGE, "Gradescope runs the phobos that packs its ZIP, so this "
                                    "command needs the native program for Linux");
    struct assignment *assignment;
    status = grade_load_assignment(operands.names[0], false, &assignment);
    if (status == EXIT_OK)
        status = protect_files(assignment, path);
    if (status == EXIT_OK)
        status = write_bundle(assignment, path);
    assignment_free(assignment);
    return status;
}

const struct command grade_gradescope_command = {
    .name = "grade gradescope",
    .usage = "ASSIGNMENT.yaml [-o FILE]",
    .about = "Writes an autograder to upload to Gradescope. It holds the assignment, the files\n"
             "that it names and this program, which must be built for x86-64 Linux, with its\n"
             "source and the licences of its libraries.\n",
    .examples = "  phobos grade gradescope hw1/assignment.yaml -o autograder.zip\n",
    .main = gradescope_main,
};
