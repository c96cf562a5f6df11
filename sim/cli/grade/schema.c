/* phobos grade schema */
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "judge/assignment/keys.h"

static int schema_main(char **arguments)
{
    const struct option_list options = {0};
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_schema_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count > 0 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "'grade schema' takes no names");
    struct buffer json = {0};
    schema_add_json(&json);
    return output_save("-", &json);
}

const struct command grade_schema_command = {
    .name = "grade schema",
    .usage = "",
    .about = "Prints the JSON Schema of an assignment file, with which editors complete and\n"
             "check one.\n",
    .examples = "  phobos grade schema > assignment.schema.json\n",
    .main = schema_main,
};
