/* phobos run */
#include "cli/devices/panel.h"
#include "cli/launch.h"
#include "cli/measure/meters.h"
#include "cli/output.h"
#include "cli/reporter.h"

static int run_process(const struct launch_settings *settings, struct process *process,
                       struct terminal *terminal, struct panel *panel, struct reporter *reporter)
{
    if (!reporter_attach(reporter, process))
        return complain_no_memory();
    struct meters meters = {&settings->measures, terminal, settings->load.json};
    int meters_status = meters_start(&meters, process->machine);
    if (meters_status != EXIT_OK)
        return meters_status;
    panel_attach(panel, process);
    enum stop stop = process_run(process, settings->max_steps);
    int panel_status = panel_close(panel);
    bool written = terminal_end_line(terminal) != STOP_HOST_FAILED;
    meters_status = meters_finish(&meters);
    if (meters_status != EXIT_OK)
        return meters_status;
    if (!written)
        return complain_cannot_write("the program's output", terminal->write_error);
    if (stop == STOP_NO_MEMORY)
        return complain_no_memory();
    int status = reporter_conclude(reporter, stop);
    return panel_status && (stop == STOP_EXIT || stop == STOP_END_OF_CODE) ? panel_status : status;
}

static int run_program(struct launch_settings *settings, const struct program *program)
{
    struct terminal terminal;
    terminal_open(&terminal);
    terminal.skip_sleeps = settings->process.seeded && !terminal.shown;
    settings->process.interactive = terminal.typed;

    struct panel panel = panel_make(&terminal, &settings->devices, &settings->process.devices);
    struct reporter reporter;
    reporter_open(&reporter, settings, &terminal, panel_host(&panel));
    struct process *process = process_new(program, &settings->process, &reporter.journal.host);
    int status = process ? run_process(settings, process, &terminal, &panel, &reporter)
                         : complain(EXIT_NO_MEMORY, "the program and its arguments do not fit in "
                                                    "memory");
    reporter_close(&reporter);
    process_free(process);
    terminal_close(&terminal);
    return status;
}

static int run_main(char **arguments)
{
    struct option_list options = {0};
    struct launch_settings settings;
    launch_add_options(&options, &settings);
    devices_add_options(&options, &settings.devices);
    devices_add_screenshot_option(&options, &settings.devices);
    measure_add_options(&options, &settings.measures);
    struct operand_list operands;
    int status;
    if (!options_parse(&run_command, &options, arguments, &operands, &status))
        return status;
    launch_set_arguments(&settings, &operands);

    struct program *program;
    status = load_program(&settings.load, &operands, &program);
    if (status == EXIT_OK)
        status = devices_choose(&settings.devices, program, &settings.process);
    if (status == EXIT_OK)
        status = measure_settle(&settings.measures, &operands, program);
    if (status == EXIT_OK)
        status = load_protect(&operands, program, settings.devices.screenshot);
    if (status == EXIT_OK)
        status = run_program(&settings, program);
    program_free(program);
    return status;
}

const struct command run_command = {
    .name = "run",
    .summary = "assemble a program and run it",
    .usage = "[options] FILE...|FOLDER|ELF [-- ARGUMENT...]",
    .about = "Assembles the files, or those of a folder, and runs them; or runs an ELF\n"
             "executable. The program gets the arguments after --, with their count in $a0 and\n"
             "their addresses at $a1.\n"
             "\n"
             "The exit status is the program's own, or 64 for a wrong command line, 65 if it\n"
             "does not assemble, 66 if a file cannot be read, 70 after a fault, 74 if output\n"
             "cannot be written and 124 at a limit.\n",
    .examples = "  phobos run hello.asm\n"
                "  phobos run --check hello.asm\n"
                "  phobos run main.asm stack.asm < input.txt\n"
                "  phobos run games/guess -- levels\n"
                "  phobos run --seed 1 --max-steps 1000000 dice.asm\n",
    .main = run_main,
};
