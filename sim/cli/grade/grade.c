/* phobos grade */
#include "classroom/regrade/earlier.h"
#include "classroom/regrade/limited.h"
#include "classroom/reports/reports.h"
#include "classroom/sheets/apply.h"
#include "classroom/workers.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "platform/disk.h"
#include "platform/interrupt.h"
#include "platform/std_stream.h"
#include "platform/this_process.h"
#include "session/setting_types.h"
#include "support/utf8.h"

enum {
    MOST_WORKERS = 512,
    MOST_SHARDS = 100000,
    BAR_CELLS = 40,
};

struct grade_settings {
    struct output_settings output;
    struct roster_options roster;
    struct batch batch;
    const char *times;
    struct repeated_option only;
    bool no_jit;
    const char *debugged[2]; /* a student and a test */
    struct front_end front_end;
};

static const char *take_workers(void *count, char **values)
{
    uint64_t number;
    if (!setting_parse_number(values[0], &number) || number < 1 || number > MOST_WORKERS)
        return "a number from 1 to 512";
    *(size_t *)count = (size_t)number;
    return NULL;
}

static const char *take_shard(void *where, char **values)
{
    struct batch *batch = where;
    char *slash, *end = NULL;
    batch->shard = strtoul(values[0], &slash, 10);
    batch->shard_count = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    bool valid = end && !*end && batch->shard >= 1 && batch->shard <= batch->shard_count &&
                 batch->shard_count <= MOST_SHARDS;
    return valid ? NULL : "K/N with K from 1 to N, such as 2/8";
}

static const char *take_site(void *site, char **values)
{
    *(enum course_site *)site = course_site_find(values[0]);
    if (*(enum course_site *)site == SITE_COUNT)
        return "canvas, moodle, blackboard, brightspace, gradescope or none";
    return NULL;
}

void grade_add_roster_options(struct option_list *list, struct roster_options *roster)
{
    const struct option options[] = {
        {"--each", NULL, take_flag, &roster->each,
         "take each folder or ZIP that is named for one student's, not a class's"},
        {"--site", "NAME", take_site, &roster->site,
         "the site that the export is from, or none, if it is not recognised rightly"},
    };
    options_add(list, "Submissions", options, COUNT_OF(options));
}

static const char *take_two_strings(void *strings, char **values)
{
    memcpy(strings, values, 2 * sizeof *values);
    return NULL;
}

static void add_options(struct option_list *list, struct grade_settings *settings)
{
    *settings = (struct grade_settings){
        .roster = {SITE_COUNT},
        .batch = {.shard = 1, .shard_count = 1, .workers = this_process_processors()},
    };
    grade_add_output_options(list, &settings->output);
    const struct option submissions[] = {
        {"--times", "FILE", take_string, &settings->times,
         "a sheet with the columns id, and submitted or due (an extension) or both"},
    };
    grade_add_roster_options(list, &settings->roster);
    options_add(list, NULL, submissions, COUNT_OF(submissions));
    const struct option running[] = {
        {"-j, --jobs", "N", take_workers, &settings->batch.workers,
         "how many to grade at once; the default is the number of processors"},
        {"--shard", "K/N", take_shard, &settings->batch,
         "grade only part K of N, for 'grade merge'"},
        {"--only", "ID,...", grade_take_repeated, &settings->only,
         "grade these students again, and keep the others' earlier results"},
        {"--no-jit", NULL, take_flag, &settings->no_jit, setting_find("no_jit")->help},
    };
    options_add(list, "Running", running, COUNT_OF(running));
    debug_add_options(list, &settings->front_end);
    const struct option debug = {
        "--debug", "ID TEST", take_two_strings, settings->debugged,
        "do not grade, but open this student's test, by name or number, in the debugger"};
    options_add(list, NULL, &debug, 1);
}

static void draw_progress(size_t done, size_t total)
{
    struct buffer line = {0};
    if (done == total) {
        buffer_add_string(&line, "\r\033[K");
    } else {
        size_t filled = done * 100 / total * BAR_CELLS / 100;
        buffer_add_string(&line, "\r[");
        buffer_repeat(&line, '#', filled);
        buffer_repeat(&line, '.', BAR_CELLS - filled);
        buffer_printf(&line, "] %zu of %zu", done, total);
    }
    std_stream_write(STD_ERROR, buffer_text(&line));
    buffer_free(&line);
}

static int run_batch(const struct batch *batch, struct results *results)
{
    struct buffer error = {0};
    enum batch_end end = workers_grade(batch, results, &error);
    if (end == BATCH_DONE)
        return EXIT_OK;
    return grade_complain(end == BATCH_JUDGE_BROKEN ? EXIT_FAULT : EXIT_NO_MEMORY, &error);
}

/* `limited` is NULL unless only some students are graded. */
static int grade_and_deliver(struct batch batch, const struct publish_target *destination,
                             const struct carry_over *from, const struct limited_regrade *limited)
{
    struct buffer error = {0};
    if (!carry_over_check(from, batch.assignment->name, &error) ||
        !publish_check(destination, limited ? &limited->everybody : batch.roster,
                       batch.shard_count == 1, &error))
        return grade_complain(EXIT_CANNOT_WRITE, &error);
    if (std_stream_can_draw(STD_ERROR))
        batch.progress = draw_progress;
    struct results results = {0};
    int status = run_batch(&batch, &results);
    if (status == EXIT_OK && limited)
        limited_complete(limited, &results);
    if (status == EXIT_OK)
        status = grade_deliver(destination, from, &results);
    results_free(&results);
    return status;
}

/* Returns the exit status. */
static int choose_students(struct limited_regrade *limited, const struct repeated_option *only,
                           const struct assignment *assignment)
{
    struct buffer error = {0};
    if (!limited_check(limited, assignment, &error))
        return grade_complain(EXIT_CANNOT_READ, &error);
    if (!limited_choose(limited, only->values, only->count, &error))
        return grade_complain(EXIT_USAGE, &error);
    return EXIT_OK;
}

/* Whatever could stop the results from being written is found before the grading. */
static int grade_roster(const struct grade_settings *settings, struct batch batch,
                        const struct publish_target *destination)
{
    const struct repeated_option *adjust = &settings->output.adjust;
    struct results earlier = {0};
    struct adjustment_sheets sheets = {0};
    struct limited_regrade limited = {destination->folder, &earlier, batch.roster};
    struct carry_over from = {destination->folder, &earlier, &sheets};
    const struct roster *everybody = batch.roster;
    struct buffer error = {0};
    int status = EXIT_OK;
    if (!earlier_load(&earlier, destination->folder, &error))
        status = grade_complain(EXIT_CANNOT_WRITE, &error);
    if (status == EXIT_OK && settings->only.count > 0) {
        status = choose_students(&limited, &settings->only, batch.assignment);
        from.only = batch.roster = &limited.chosen;
        everybody = &limited.everybody;
    }
    if (status == EXIT_OK &&
        !adjustment_sheets_load(&sheets, adjust->values, adjust->count, everybody,
                                score_round(batch.assignment->points), &error))
        status = grade_complain(EXIT_CANNOT_READ, &error);
    if (status == EXIT_OK)
        status = grade_and_deliver(batch, destination, &from, from.only ? &limited : NULL);
    limited_free(&limited);
    adjustment_sheets_free(&sheets);
    results_free(&earlier);
    return status;
}

static int grade_class(struct grade_settings *settings, const struct assignment *assignment,
                       const char *const paths[], size_t count)
{
    struct roster roster = {0};
    struct gradebook gradebook = {0};
    struct buffer error = {0};
    settings->roster.zone = assignment->zone;
    settings->roster.ignored = settings->output.folder;
    struct batch batch = settings->batch;
    batch.assignment = assignment;
    batch.roster = &roster;
    struct inputs inputs = {0};
    publish_add_inputs(&inputs, assignment);
    grade_add_inputs(&inputs, &settings->output);
    inputs_add(&inputs, settings->times);
    const struct publish_target destination = {settings->output.folder, &gradebook, &inputs};
    interrupt_catch();
    int status;
    if (!roster_collect(&roster, paths, count, &settings->roster, &error) ||
        !class_sheets_apply(&settings->output.sheet, settings->times, assignment, &roster,
                            &gradebook, &error))
        status = grade_complain(EXIT_CANNOT_READ, &error);
    else if (settings->debugged[0])
        status = grade_debug(assignment, &roster, settings->debugged[0], settings->debugged[1],
                             settings->front_end);
    else
        status = grade_roster(settings, batch, &destination);
    inputs_free(&inputs);
    gradebook_free(&gradebook);
    roster_free(&roster);
    return status;
}

/* Grading a class of nobody shows what there is to review in the assignment itself. */
static int check_assignment(const struct assignment *assignment)
{
    const struct batch batch = {assignment, &(struct roster){0}, .shard = 1, .shard_count = 1,
                                .workers = 1};
    struct results results = {0};
    int status = run_batch(&batch, &results);
    if (status == EXIT_OK) {
        struct buffer text = {0}, out = {0};
        buffer_printf(&text, "%s: %zu test%s for %s point%s. Name the submissions to grade them.\n",
                      assignment->name, assignment->test_count, text_plural(assignment->test_count),
                      score_text(assignment->points).digits, assignment->points == 1 ? "" : "s");
        review_sort(&results.review);
        report_review_text(&text, &results);
        utf8_add_lines(&out, "", buffer_text(&text));
        buffer_free(&text);
        status = output_save("-", &out);
    }
    results_free(&results);
    return status;
}

static int grade_main(char **arguments)
{
    static const struct command *const forms[] = {
        &grade_init_command,       &grade_merge_command,   &grade_gradescope_command,
        &grade_autograder_command, &grade_handout_command, &grade_schema_command};
    for (size_t i = 0; arguments[0] && i < COUNT_OF(forms); i++) {
        if (strcmp(arguments[0], forms[i]->name + strlen("grade ")) == 0)
            return forms[i]->main(arguments + 1);
    }
    struct option_list options = {0};
    struct grade_settings settings;
    add_options(&options, &settings);
    struct operand_list operands;
    int status;
    if (!options_parse(&grade_command, &options, arguments, &operands, &status))
        return status;
    memmove(operands.names + operands.name_count, operands.rest,
            operands.rest_count * sizeof(char *));
    size_t count = operands.name_count + operands.rest_count;
    if (count == 0 || (count == 1 && (settings.output.folder || settings.debugged[0])))
        return complain(EXIT_USAGE,
                        "name the assignment and the submissions; see 'phobos grade --help'");
    if (count > 1 && !settings.output.folder && !settings.debugged[0])
        return complain(EXIT_USAGE, "name a folder for the results with -o");
    if (settings.output.sheet.column && !settings.output.sheet.path)
        return complain(EXIT_USAGE, "--column needs --sheet");
    if (settings.output.sheet.maximum > 0 && !settings.output.sheet.path)
        return complain(EXIT_USAGE, "--out-of needs --sheet");
    if (settings.only.count > 0 && settings.batch.shard_count > 1)
        return complain(EXIT_USAGE, "--only cannot go with --shard");
    if (count == 1 && (settings.only.count > 0 || settings.output.adjust.count > 0))
        return complain(EXIT_USAGE, "--adjust and --only need submissions and -o");
    if ((settings.front_end.script || settings.front_end.plain) && !settings.debugged[0])
        return complain(EXIT_USAGE, "-x and --plain need --debug");

    struct assignment *assignment;
    status = grade_load_assignment(operands.names[0], settings.no_jit, &assignment);
    if (status == EXIT_OK && count == 1)
        status = check_assignment(assignment);
    else if (status == EXIT_OK)
        status =
            grade_class(&settings, assignment, (const char *const *)operands.names + 1, count - 1);
    assignment_free(assignment);
    return status;
}

const struct command grade_command = {
    .name = "grade",
    .summary = "grade a class's submissions",
    .usage = "ASSIGNMENT.yaml SUBMISSIONS... -o RESULTS [options]\n"
             "       phobos grade ASSIGNMENT.yaml                      check it, and no more\n"
             "       phobos grade init [FOLDER]                        write a starter\n"
             "       phobos grade handout ASSIGNMENT.yaml -o FOLDER    write what students get\n"
             "       phobos grade merge SHARD... -o RESULTS            join shards\n"
             "       phobos grade gradescope ASSIGNMENT.yaml -o ZIP    make an autograder\n"
             "       phobos grade schema                               print a JSON Schema",
    .about = "Runs an assignment's tests on every submission, and writes the grades, a sheet\n"
             "to upload, feedback for each student and a report. The submissions are a folder\n"
             "with a file or a folder for each student, or the bulk download of Canvas,\n"
             "Moodle, Blackboard, Brightspace or Gradescope.\n"
             "\n"
             "Grading again into the same folder keeps the adjustments, and says whose grade\n"
             "changed and why.\n"
             "\n"
             "The exit status is 0 however the students did, or 64 for a wrong command line,\n"
             "65 for a wrong assignment, 66 if the submissions or a sheet cannot be used, 70\n"
             "if an internal error left a student without a grade or the judge keeps stalling,\n"
             "and 74 if the results cannot be written or would replace a file of yours.\n",
    .examples = "  phobos grade init hw1\n"
                "  phobos grade hw1/assignment.yaml submissions.zip -o results\n"
                "  phobos grade hw1/assignment.yaml submissions.zip -o results --adjust marks.csv\n"
                "  phobos grade hw1/assignment.yaml submissions.zip --debug 4711 'empty array'\n",
    .main = grade_main,
};
