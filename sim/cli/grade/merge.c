/* phobos grade merge */
#include "classroom/publish/publish.h"
#include "classroom/regrade/earlier.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "platform/disk.h"
#include "platform/interrupt.h"

static bool load_adjustments(struct adjustment_sheets *sheets, const struct repeated_option *paths,
                             const struct results *results, struct buffer *error)
{
    if (paths->count == 0 && results->adjusted_otherwise)
        return buffer_fail(error,
                           "%s was not given the same --adjust as the first shard; give the merge "
                           "the adjustments that hold",
                           results->adjusted_otherwise);
    struct roster roster = {0};
    bool ok = roster_of_results(&roster, results) || buffer_fail(error, "out of memory");
    ok = ok && adjustment_sheets_load(sheets, paths->values, paths->count, &roster,
                                      results->max_score, error);
    roster_free(&roster);
    return ok;
}

static int merge(const struct output_settings *settings, const char *const paths[], size_t count)
{
    struct results results = {0}, earlier = {0};
    struct gradebook gradebook = {0};
    struct adjustment_sheets sheets = {0};
    struct buffer error = {0};
    struct inputs inputs = {0};
    grade_add_inputs(&inputs, settings);
    for (size_t i = 0; i < count; i++)
        inputs_add(&inputs, paths[i]);
    const struct publish_target destination = {settings->folder, &gradebook, &inputs,
                                               count == 1 ? paths[0] : NULL};
    const struct carry_over from = {settings->folder, &earlier, &sheets};
    int status;
    interrupt_catch();
    if (!results_merge(&results, paths, count, &error) ||
        (settings->sheet.path &&
         !gradebook_load_for_results(&gradebook, &settings->sheet, &results, &error)) ||
        !load_adjustments(&sheets, &settings->adjust, &results, &error))
        status = grade_complain(EXIT_CANNOT_READ, &error);
    else if (!earlier_load(&earlier, settings->folder, &error) ||
             !carry_over_check(&from, results.assignment, &error))
        status = grade_complain(EXIT_CANNOT_WRITE, &error);
    else
        status = grade_deliver(&destination, &from, &results);
    inputs_free(&inputs);
    adjustment_sheets_free(&sheets);
    gradebook_free(&gradebook);
    results_free(&earlier);
    results_free(&results);
    return status;
}

static int merge_main(char **arguments)
{
    struct option_list options = {0};
    struct output_settings settings = {0};
    grade_add_output_options(&options, &settings);
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_merge_command, &options, arguments, &operands, &status))
        return status;
    if (operands.name_count == 0 || operands.rest_count > 0 || !settings.folder)
        return complain(EXIT_USAGE, "name the shards' folders, and one for the results with -o");

    if (settings.sheet.column && !settings.sheet.path)
        complain(0, "warning: --column has no effect without --sheet");
    if (settings.sheet.maximum > 0 && !settings.sheet.path)
        complain(0, "warning: --out-of has no effect without --sheet");

    struct pool pool = {0};
    const char **paths = pool_array(&pool, operands.name_count, sizeof *paths);
    for (size_t i = 0; paths && i < operands.name_count; i++) {
        const char *name = operands.names[i];
        paths[i] = disk_is_folder(name) ? pool_printf(&pool, "%s/results.json", name) : name;
    }
    status =
        !paths || pool.failed ? complain_no_memory() : merge(&settings, paths, operands.name_count);
    pool_free(&pool);
    return status;
}

const struct command grade_merge_command = {
    .name = "grade merge",
    .usage = "SHARD... -o RESULTS [options]",
    .about = "Joins the results of 'phobos grade --shard' into what one run would have written.\n"
             "Each shard is its folder or its results.json, and none may be missing. Given the\n"
             "results of a whole run, it makes the reports again, so --adjust needs no regrade.\n",
    .examples = "  phobos grade merge shards/* -o results\n"
                "  phobos grade merge results -o results --adjust marks.csv\n",
    .main = merge_main,
};
