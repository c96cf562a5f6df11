#include "cli/launch.h"

static const char *take_seed(void *process_options, char **values)
{
    struct process_options *options = process_options;
    options->seeded = true;
    return take_number(&options->seed, values);
}

void launch_add_options(struct option_list *list, struct launch_settings *settings)
{
    *settings =
        (struct launch_settings){.process = process_options_native(), .max_steps = NO_STEP_LIMIT};
    load_add_options(list, &settings->load);
    list->takes_arguments = settings->load.takes_arguments = true;
    const struct option options[] = {
        {"--seed", "N", take_seed, &settings->process,
         "make the run repeatable: fix the random numbers and use a virtual clock"},
        {"--max-steps", "N", take_number, &settings->max_steps,
         "stop after N machine instructions"},
        {"--read-char-takes-line", NULL, take_flag, &settings->process.read_char_takes_line,
         "make read_char take a whole line, as it does on MARS's command line"},
    };
    options_add(list, "Running", options, COUNT_OF(options));
    check_add_options(list, &settings->checks);
}

void launch_set_arguments(struct launch_settings *settings, const struct operand_list *operands)
{
    settings->process.arguments = (const char *const *)operands->rest;
    settings->process.argument_count = operands->rest_count;
}
