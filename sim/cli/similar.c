/* phobos similar */
#include "classroom/results/file_names.h"
#include "classroom/similar/deliver.h"
#include "classroom/similar/summary.h"
#include "cli/grade/shared.h"
#include "cli/output.h"
#include "platform/interrupt.h"
#include "support/utf8.h"

struct similar_settings {
    const char *folder;
    struct roster_options roster;
    struct repeated_option starters, earlier;
    struct settings assembling; /* of which only the dialect can be set */
};

static void add_options(struct option_list *list, struct similar_settings *settings)
{
    const struct setting *dialect = setting_find("dialect");
    const struct option options[] = {
        {"-o, --output", "FOLDER", take_string, &settings->folder,
         "where the results go; it may be the folder that 'phobos grade' wrote"},
        {"--starter", "FILE", grade_take_repeated, &settings->starters,
         "code that you gave out, which is not counted and may be included; may be repeated"},
        {"--earlier", "FOLDER", grade_take_repeated, &settings->earlier,
         "the submissions of an earlier term, as a folder or a download; may be repeated"},
        {"--dialect", dialect->type->placeholder, NULL, &settings->assembling, dialect->help,
         dialect},
    };
    options_add(list, "Options", options, COUNT_OF(options));
    grade_add_roster_options(list, &settings->roster);
}

static int print_summary(const struct study *study, const char *folder)
{
    struct buffer out = {0};
    similarity_summary_add(&out, study);
    buffer_add_string(&out, "\nA score is a reason to look, not a finding. The code is side by "
                            "side in\n");
    utf8_add_printable(&out, text_of(folder));
    buffer_add_string(&out, "/" SIMILARITY_PAGE ".\n");
    return output_save("-", &out);
}

static int compare(const struct study_request *request, const char *folder)
{
    struct study study = {0};
    struct buffer error = {0};
    interrupt_catch();
    int status;
    if (!study_open(&study, request, &error))
        status = grade_complain(study_is_out_of_memory(&study) ? EXIT_NO_MEMORY : EXIT_CANNOT_READ,
                                &error);
    else if (!similarity_check_folder(folder, &error) || !study_compare(&study, &error) ||
             !similarity_deliver(folder, &study, &error))
        status = grade_complain(study_is_out_of_memory(&study) ? EXIT_NO_MEMORY : EXIT_CANNOT_WRITE,
                                &error);
    else
        status = print_summary(&study, folder);
    study_free(&study);
    return status;
}

static int similar_main(char **arguments)
{
    struct option_list options = {0};
    struct similar_settings settings = {.roster = {SITE_COUNT}, .assembling = settings_default()};
    add_options(&options, &settings);
    struct operand_list operands;
    int status;
    if (!options_parse(&similar_command, &options, arguments, &operands, &status))
        return status;
    memmove(operands.names + operands.name_count, operands.rest,
            operands.rest_count * sizeof(char *));
    size_t count = operands.name_count + operands.rest_count;
    if (count == 0)
        return complain(EXIT_USAGE, "name the submissions; see 'phobos similar --help'");
    if (!settings.folder)
        return complain(EXIT_USAGE, "name a folder for the results with -o");
    settings.roster.ignored = settings.folder;
    const struct study_request request = {
        {(const char *const *)operands.names, count},
        {settings.earlier.values, settings.earlier.count},
        {settings.starters.values, settings.starters.count},
        settings.roster,
        settings.assembling.dialect,
    };
    return compare(&request, settings.folder);
}

const struct command similar_command = {
    .name = "similar",
    .summary = "find the submissions that are most alike",
    .usage = "SUBMISSIONS... -o RESULTS [options]",
    .about = "Compares what a class's programs compute, whatever their names, registers and\n"
             "layout, and writes similarity.json and a report with the matching code side by\n"
             "side. It gives evidence for you to judge, and changes no grade. The submissions\n"
             "are as for 'phobos grade'. Nothing leaves this computer.\n"
             "\n"
             "The exit status is 0 whatever is found, or 64 for a wrong command line, 66 if\n"
             "the submissions or the starter code cannot be used, and 74 if the results\n"
             "cannot be written or would replace a file of yours.\n",
    .examples =
        "  phobos similar submissions.zip -o results\n"
        "  phobos similar submissions.zip --starter hw1.asm --earlier 2024.zip -o results\n",
    .main = similar_main,
};
