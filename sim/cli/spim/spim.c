/* phobos spim */
#include "cli/launch.h"
#include "cli/output.h"
#include "cli/spim/load_delays.h"
#include "cli/spim/settings.h"
#include "platform/disk.h"
#include "platform/interrupt.h"
#include "terminal/devices/device_screen.h"

#include <inttypes.h>

enum {
    EXIT_NO_EXCEPTION_FILE = 255
};

extern char **environ;

/* Scripts cut the banner off by its number of lines, or at "Loaded:". */
static void print_banner(struct terminal *terminal, const struct settings *settings)
{
    struct buffer banner = {0};
    buffer_add_string(&banner, "phobos " PHOBOS_VERSION ", standing in for SPIM 8.0\n"
                               "An independent MIPS simulator.\n"
                               "This banner has as many lines as SPIM's.\n"
                               "See 'phobos spim --help' for the options.\n");
    if (settings->exception_file)
        buffer_printf(&banner, "Loaded: %s\n", settings->exception_file);
    else if (!settings->no_exception_file)
        buffer_add_string(&banner, "Loaded: the built-in exceptions.s\n");
    terminal_print(terminal, STD_OUTPUT, buffer_text(&banner));
    terminal_flush(terminal);
    buffer_free(&banner);
}

static void list_once(struct buffer *list, struct map *listed, const char *name)
{
    if (map_get(listed, text_of(name)))
        return;
    list->failed |= !map_put(listed, text_of(name), list);
    buffer_printf(list, "%s\n", name);
}

/* spim prints this on standard output before it runs, so a script's expected output may hold it.
 * It misses `main` even if an exception file has no use for one. */
static void print_undefined(struct terminal *terminal, const struct session_setup *setup)
{
    struct buffer list = {0};
    struct map listed = {0};
    if (!setup->settings.no_exception_file && !program_find_symbol(setup->program, text_of("main")))
        list_once(&list, &listed, "main");
    VEC_EACH(const char *const, name, &setup->program->undefined)
        list_once(&list, &listed, *name);
    if (list.size > 0) {
        buffer_add_char(&list, '\n');
        terminal_print(terminal, STD_OUTPUT, text_of("The following symbols are undefined:\n"));
        terminal_print(terminal, STD_OUTPUT, buffer_text(&list));
    }
    map_free(&listed);
    buffer_free(&list);
}

/* Says why the run stopped, unless the program ended it. */
static void report_stop(struct session *session, enum stop stop)
{
    const struct machine *machine = session_machine(session);
    struct diagnostics messages = {0};
    if (stop == STOP_END_OF_CODE)
        complain(EXIT_OK, "Attempt to execute non-instruction at 0x%08" PRIx32, machine->now.pc);
    else if (stop != STOP_EXIT)
        session_explain(session, stop, true, &messages);
    output_messages(&messages, output_style(false));
    diagnostics_free(&messages);
}

/* As in spim, only the program's own exit2 makes the status anything but 0. */
static int run(struct terminal *terminal, struct session_setup *setup)
{
    print_undefined(terminal, setup);
    setup->world = &terminal->host;
    setup->environment = (const char *const *)environ;
    setup->history = HISTORY_REPLAY;
    struct session *session = session_new(setup);
    if (!session)
        return complain(EXIT_NO_MEMORY, "the program and its arguments do not fit in memory");
    enum stop stop = device_screen_run(terminal, session, &setup->settings);
    terminal_flush(terminal);
    int status = session_process(session)->state.exit_status & 0xff;
    if (stop == STOP_INTERRUPTED)
        status = 128 + interrupt_pending();
    if (stop == STOP_NO_MEMORY)
        status = complain_no_memory();
    else if (stop != STOP_HOST_FAILED)
        report_stop(session, stop);
    session_free(session);
    return status;
}

static int check_load_delays(const struct program *program)
{
    const struct statement *hazard = load_delays_find_hazard(program);
    if (!hazard)
        return EXIT_OK;
    struct span span = span_outermost(hazard->span);
    return complain(EXIT_USAGE,
                    "%s:%" PRIu32 ": the next instruction reads the register that this one loads, "
                    "and phobos cannot delay a load as -delayed_loads and -bare do; put a nop "
                    "between them",
                    span.file->path, span.line);
}

/* spim has no warnings, and a script may take anything on the error stream for a failure. */
static int load_and_run(struct terminal *terminal, struct spim_settings *spim)
{
    const struct load_request request = {&spim->file, 1, &spim->setup.settings, &disk_reader};
    struct diagnostics messages = {0};
    struct program *program;
    enum load_result result = load_program(&request, &program, &messages);
    int status = EXIT_OK;
    if (result == LOAD_NO_MEMORY)
        status = complain_no_memory();
    else if (result != LOAD_DONE)
        output_messages(&messages, output_style(false));
    if (result == LOAD_UNREADABLE)
        status = disk_exists(spim->file) && spim->setup.settings.exception_file
                     ? EXIT_NO_EXCEPTION_FILE
                     : EXIT_CANNOT_READ;
    diagnostics_free(&messages);

    if (result == LOAD_DONE && spim->delayed_loads)
        status = check_load_delays(program);
    spim->setup.program = program;
    if (result == LOAD_DONE && status == EXIT_OK)
        status = run(terminal, &spim->setup);
    program_free(program);
    return status;
}

static int spim_main(char **arguments)
{
    if (arguments[0] && (strcmp(arguments[0], "--help") == 0 || strcmp(arguments[0], "-h") == 0))
        return options_print_help(&spim_command, &(struct option_list){0});
    struct spim_settings spim;
    int status = spim_settings_parse(&spim, arguments);
    if (status != EXIT_OK)
        return status;

    struct terminal terminal;
    terminal_open(&terminal);
    print_banner(&terminal, &spim.setup.settings);
    status = load_and_run(&terminal, &spim);
    if (terminal.write_error)
        status = complain_cannot_write("the output", terminal.write_error);
    terminal_close(&terminal);
    return status;
}

const struct command spim_command = {
    .name = "spim",
    .summary = "stand in for 'spim -file' in an existing script",
    .usage = "[OPTION...] -file FILE [ARGUMENT...]",
    .about = "Takes the arguments of spim 8.0, and prints and exits as it does: the status is\n"
             "0 even after an error. spim's short forms, such as -ef, work too.\n"
             "\n"
             "  -file FILE ARG...    run this program with these arguments\n"
             "  -exception_file FILE load this handler and start-up code in place of the usual\n"
             "  -noexception         load none, and start at __start (-exception undoes it)\n"
             "  -quiet               do not announce exceptions on standard error (-noquiet)\n"
             "  -mapped_io           connect the keyboard and display (-nomapped_io)\n"
             "  -nopseudo            refuse pseudo-instructions (-pseudo)\n"
             "  -delayed_branches    use delay slots\n"
             "  -delayed_loads       refuse a program that would notice a load's delay\n"
             "  -bare                the last three and -quiet, with data at 0x10000000 (-asm)\n"
             "  -sdata N             start the heap N bytes after 0x10000000\n"
             "  -ldata N, -sstack N, -lstack N, -stext N, -sktext N, -skdata N, -lkdata N\n"
             "                       give that segment at least N bytes; each has 4 MB\n",
    .examples = "  phobos spim -file hello.s\n"
                "  phobos spim -exception_file trap.handler -file compiled.s\n"
                "  phobos spim -ldata 50000000 -file sort.s first second < input.txt\n",
    .main = spim_main,
};
