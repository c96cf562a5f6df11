#include "cli/grade/shared.h"

#include "classroom/regrade/earlier.h"
#include "classroom/regrade/grade_changes.h"
#include "classroom/reports/reports.h"
#include "classroom/system/judge_commands.h"
#include "classroom/system/zones.h"
#include "cli/output.h"
#include "judge/reference.h"
#include "platform/disk.h"
#include "platform/interrupt.h"
#include "platform/pages.h"
#include "platform/std_stream.h"
#include "support/utf8.h"

int grade_complain(int status, struct buffer *error)
{
    struct text rest = text_trim(buffer_text(error)), first = text_split(&rest, '\n');
    struct buffer lines = {0};
    utf8_add_lines(&lines, "", rest);
    if (interrupt_pending())
        status = complain(128 + interrupt_pending(), "interrupted; no results were written");
    else if (error->failed)
        status = complain_no_memory();
    else if (complain(status, "%.*s", TEXT_ARG(first)))
        std_stream_write(STD_ERROR, buffer_text(&lines));
    buffer_free(&lines);
    buffer_free(error);
    return status;
}

int grade_load_assignment(const char *path, bool no_jit, struct assignment **assignment)
{
    struct buffer error = {0};
    const struct grading_system system = {&judge_commands_of_system, &zones_of_system,
                                          no_jit ? NULL : pages_of_system};
    *assignment = assignment_load(path, &disk_reader, &system, &error);
    if (*assignment && reference_apply(*assignment, &error))
        return EXIT_OK;
    assignment_free(*assignment);
    *assignment = NULL;
    return grade_complain(
        disk_exists(path) && !disk_is_folder(path) ? EXIT_ASSEMBLY : EXIT_CANNOT_READ, &error);
}

static const char *take_points(void *points, char **values)
{
    char *end;
    double number = strtod(values[0], &end);
    if (*end || !(number > 0 && number < (double)MOST_COLUMN_POINTS))
        return "a number above 0, such as 100 or 7.5";
    *(double *)points = number;
    return NULL;
}

const char *grade_take_repeated(void *repeated_option, char **values)
{
    struct repeated_option *option = repeated_option;
    if (option->count == MOST_REPEATS)
        return "to be given at most 32 times";
    option->values[option->count++] = values[0];
    return NULL;
}

void grade_add_output_options(struct option_list *list, struct output_settings *settings)
{
    const struct option options[] = {
        {"-o, --output", "FOLDER", take_string, &settings->folder, "where the results go"},
        {"--sheet", "FILE", take_string, &settings->sheet.path,
         "the gradebook as the course site exported it, to be filled in"},
        {"--column", "HEADING", take_string, &settings->sheet.column,
         "the column of that sheet, if it is not named after the assignment"},
        {"--out-of", "POINTS", take_points, &settings->sheet.maximum,
         "full marks in that column, if the sheet does not say"},
        {"--adjust", "FILE", grade_take_repeated, &settings->adjust,
         "a sheet with the columns id, points (added) or score (set), and comment"},
    };
    options_add(list, "Results", options, COUNT_OF(options));
}

void grade_add_inputs(struct inputs *inputs, const struct output_settings *settings)
{
    inputs_add(inputs, settings->sheet.path);
    for (size_t i = 0; i < settings->adjust.count; i++)
        inputs_add(inputs, settings->adjust.values[i]);
}

/* A merge of whole results may bring changes with it, which stay if it makes none itself. */
static void compare_with_earlier(const struct results *earlier, struct results *results,
                                 struct buffer *notices)
{
    if (!earlier->assignment || earlier->shard_count > 1 || results->shard_count > 1)
        return;
    if (!earlier_is_of(earlier, results->assignment))
        buffer_printf(notices, "These replace the results of '%s', so no grades are compared.\n",
                      earlier->assignment);
    else if (!grade_changes_find(results, earlier))
        buffer_add_string(notices, "This run changed no grade.\n");
}

int grade_deliver(const struct publish_target *destination, const struct carry_over *from,
                  struct results *results)
{
    const char *folder = destination->folder;
    struct buffer notices = {0}, error = {0}, out = {0};
    carry_over_apply(from, results, &notices);
    compare_with_earlier(from->earlier, results, &notices);
    if (results->pool.failed) {
        buffer_free(&notices);
        return complain_no_memory();
    }
    if (!publish_results(destination, results, &notices, &error)) {
        buffer_free(&notices);
        return grade_complain(EXIT_CANNOT_WRITE, &error);
    }
    report_summary(&out, results);
    if (results->shard_count > 1)
        buffer_printf(&notices,
                      "Wrote %s/results.json. Join the shards with 'phobos grade merge'.\n",
                      folder);
    else
        buffer_printf(&notices, "The results are in %s; start with report.html.\n", folder);
    buffer_add_char(&out, '\n');
    utf8_add_lines(&out, "", buffer_text(&notices));
    buffer_free(&notices);
    int status = output_save("-", &out);
    if (status == EXIT_OK && statistics_of(results).incomplete > 0)
        return EXIT_FAULT;
    return status;
}
