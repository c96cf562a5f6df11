/* phobos grade init */
#include "classroom/publish/publish.h"
#include "classroom/starter.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "judge/assignment/keys.h"
#include "platform/disk.h"

static int write_starter(const char *folder, struct pool *pool)
{
    const char *paths[STARTER_FILE_COUNT];
    for (size_t i = 0; i < STARTER_FILE_COUNT; i++) {
        paths[i] = pool_printf(pool, "%s/%s", folder, starter_files[i].name);
        if (disk_exists(paths[i]))
            return complain(EXIT_CANNOT_WRITE, "%s exists already; name a new folder", paths[i]);
    }
    struct buffer text = {0};
    const char *schema = pool_printf(pool, "%s/" SCHEMA_FILE, folder);
    const char *submissions = pool_printf(pool, "%s/submissions", folder);
    if (pool->failed)
        return complain_no_memory();
    if (!publish_prepare(submissions, &text))
        return grade_complain(EXIT_CANNOT_WRITE, &text);
    for (size_t i = 0; i < STARTER_FILE_COUNT; i++) {
        buffer_add_string(&text, starter_files[i].contents);
        int status = output_save(paths[i], &text);
        if (status != EXIT_OK)
            return status;
    }
    if (!disk_exists(schema)) {
        schema_add_json(&text);
        int status = output_save(schema, &text);
        if (status != EXIT_OK)
            return status;
    }
    buffer_printf(&text,
                  "Wrote an assignment, its solution and two sample submissions. Try them:\n\n"
                  "  phobos grade %s %s -o %s/results\n",
                  paths[0], submissions, folder);
    return output_save("-", &text);
}

static int init_main(char **arguments)
{
    const struct option_list options = {0};
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_init_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count > 1 || operands.rest_count > 0)
        return complain(EXIT_USAGE, "name one folder for the new assignment");
    struct pool pool = {0};
    status = write_starter(operands.name_count > 0 ? operands.names[0] : ".", &pool);
    pool_free(&pool);
    return status;
}

const struct command grade_init_command = {
    .name = "grade init",
    .usage = "[FOLDER]",
    .about = "Writes a small assignment to start from, with a solution and sample submissions.\n"
             "It replaces no file.\n",
    .examples = "  phobos grade init hw1\n",
    .main = init_main,
};
