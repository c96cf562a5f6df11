/* phobos mars: a stand-in for `java -jar Mars.jar` in existing scripts. */
#include "cli/launch.h"
#include "cli/mars/files.h"
#include "cli/mars/report.h"
#include "cli/options.h"
#include "cli/output.h"
#include "platform/disk.h"
#include "platform/interrupt.h"
#include "platform/pages.h"
#include "terminal/terminal.h"

#include <inttypes.h>

struct mars {
    struct mars_settings settings;
    struct terminal terminal;
    struct buffer said; /* messages not yet printed */
    path_vec files;     /* to assemble */
    struct arena paths;
};

/* Prints the messages after whatever the program has printed. */
static void speak(struct mars *mars)
{
    enum std_stream stream = mars->settings.to_stderr ? STD_ERROR : STD_OUTPUT;
    terminal_print(&mars->terminal, stream, buffer_text(&mars->said));
    terminal_flush(&mars->terminal);
    buffer_truncate(&mars->said, 0);
}

static void write_dump(struct mars *mars, const struct dump_request *dump,
                       const struct machine *machine)
{
    const struct program *program = machine->program;
    enum dump_format format = dump_format_find(dump->format);
    struct buffer out = {0}, *said = &mars->said;
    uint32_t first;
    uint64_t end;
    if (!dump_find_segment(dump->segment, &program->map, &first, &end)) {
        buffer_printf(said, "Error while dumping: %s is not .text, .data or a range of words\n",
                      dump->segment);
    } else if (format == DUMP_FORMAT_COUNT) {
        buffer_printf(said, "Error while dumping: there is no format %s\n", dump->format);
    } else if (!dump_words(&out, format, program, machine_words(machine), first, end)) {
        buffer_printf(said, "This segment holds nothing to dump: %s\n", dump->segment);
    } else {
        speak(mars); /* the dump may go to the same stream */
        int error = out.failed ? -1 : disk_replace(dump->path, buffer_text(&out));
        if (error)
            buffer_printf(said, "Error while dumping to %s: %s\n", dump->path,
                          error < 0 ? "out of memory" : strerror(error));
    }
    buffer_free(&out);
}

/* Unlike MARS, it writes no dump over a file that it has read. Returns the exit status. */
static int write_dumps(struct mars *mars, const struct machine *machine)
{
    const struct mars_settings *settings = &mars->settings;
    struct inputs *inputs = &mars->terminal.world.inputs;
    launch_add_inputs(inputs, machine->program);
    VEC_EACH(const char *const, path, &settings->files)
        inputs_add(inputs, *path);
    int status = EXIT_OK;
    for (size_t i = 0; i < settings->dumps.count && !interrupt_pending(); i++) {
        const struct dump_request *dump = &settings->dumps.items[i];
        if (output_protect(inputs, dump->path) == EXIT_OK)
            write_dump(mars, dump, machine);
        else
            status = EXIT_USAGE;
    }
    return status;
}

static int report_interrupt(const struct machine *machine)
{
    struct span span = span_outermost(program_span_at(machine->program, machine->now.pc));
    int status = 128 + interrupt_pending();
    if (!span.file)
        return complain(status, "interrupted at 0x%08" PRIx32, machine->now.pc);
    return complain(status, "interrupted at %s:%" PRIu32, span.file->path, span.line);
}

static int simulate(struct mars *mars, struct session *session)
{
    const struct mars_settings *settings = &mars->settings;
    const struct process *process = session_process(session);
    enum stop stop = session_advance(session, NO_STEP_LIMIT).stop;
    terminal_flush(&mars->terminal);
    if (stop == STOP_INTERRUPTED)
        return report_interrupt(process->machine);
    if (stop == STOP_NO_MEMORY || stop == STOP_LIMIT)
        return complain_no_memory();
    mars_report_run(&mars->said, settings, process, stop);
    return stop == STOP_FAULT ? settings->run_error_status : process->state.exit_status;
}

static int run_and_dump(struct mars *mars, const struct program *program, bool refused)
{
    struct mars_settings *settings = &mars->settings;
    bool runs = !refused && !settings->assemble_only;
    int status = refused ? settings->assembly_error_status : EXIT_OK;
    if (!runs && settings->dumps.count == 0)
        return status;
    if (!runs)
        settings->setup.argument_count = 0;

    settings->setup.program = program;
    settings->setup.world = &mars->terminal.host;
    settings->setup.pages = pages_of_system;
    struct session *session = session_new(&settings->setup);
    if (!session)
        return complain_no_memory();
    if (runs)
        status = simulate(mars, session);
    if (settings->dumps.count > 0 && write_dumps(mars, session_machine(session)) != EXIT_OK)
        status = EXIT_USAGE;
    session_free(session);
    return status;
}

static int assemble_and_run(struct mars *mars)
{
    struct mars_settings *settings = &mars->settings;
    if (!mars_choose_files(settings, &mars->files, &mars->paths))
        return complain_no_memory();
    struct diagnostics messages = {0};
    struct assemble_options options = settings_assembly(&settings->setup.settings);
    struct program *program =
        assemble(mars->files.items, mars->files.count, &options, &disk_reader, &messages);
    int status;
    if (program && !messages.out_of_memory) {
        bool refused =
            messages.errors > 0 || (settings->setup.settings.werror && messages.warnings);
        mars_report_assembly(&mars->said, &messages, refused);
        speak(mars);
        mars_print_own_messages(&messages);
        status = run_and_dump(mars, program, refused);
    } else {
        status = complain_no_memory();
    }
    diagnostics_free(&messages);
    program_free(program);
    return status;
}

static int converse(struct mars *mars, char **arguments)
{
    struct buffer complaints = {0};
    enum mars_verdict verdict = mars_settings_parse(&mars->settings, arguments, &complaints);
    if (!mars->settings.no_banner)
        buffer_add_string(&mars->said, "phobos " PHOBOS_VERSION ", standing in for MARS 4.5\n\n");
    buffer_add_text(&mars->said, buffer_text(&complaints));
    buffer_free(&complaints);
    if (verdict == MARS_ARGUMENTS_NO_MEMORY)
        return complain_no_memory();
    if (verdict != MARS_ARGUMENTS_GOOD || mars->settings.files.count == 0)
        return verdict == MARS_ARGUMENTS_UNENDED ? EXIT_USAGE : EXIT_OK;
    return assemble_and_run(mars);
}

static int mars_main(char **arguments)
{
    if (!arguments[0])
        return complain(EXIT_USAGE, "mars has no window; name a file, or see 'phobos mars --help'");
    struct text first = text_of(arguments[0]);
    if (!arguments[1] && (text_is(first, "h") || text_is(first, "-h") || text_is(first, "--help")))
        return options_print_help(&mars_command, &(struct option_list){0});

    struct mars mars = {0};
    terminal_open(&mars.terminal);
    int status = converse(&mars, arguments) & 0xff;
    speak(&mars);
    if (mars.said.failed)
        status = complain_no_memory();
    else if (mars.terminal.write_error)
        status = complain_cannot_write("the output", mars.terminal.write_error);
    terminal_close(&mars.terminal);
    mars_settings_free(&mars.settings);
    buffer_free(&mars.said);
    VEC_FREE(&mars.files);
    arena_free(&mars.paths);
    return status;
}

const struct command mars_command = {
    .name = "mars",
    .summary = "stand in for 'java -jar Mars.jar' in an existing script",
    .usage = "[WORD...] FILE... [pa ARGUMENT...]",
    .about = "Takes the arguments of MARS 4.5, and prints and exits as it does. Words may come\n"
             "in any order and any letter case. The first file is placed first.\n"
             "\n"
             "Assembling:\n"
             "  a            do not run the program\n"
             "  p            add the .asm and .s files beside the first one\n"
             "  np, ne       refuse pseudo-instructions\n"
             "  we           refuse a program that has warnings\n"
             "  mc MAP       Default, CompactDataAtZero or CompactTextAtZero\n"
             "\n"
             "Running:\n"
             "  sm           start at the global main, if there is one\n"
             "  db           use delay slots\n"
             "  smc          let the program read and write its code, and run its data\n"
             "  N            stop after N steps; N is 32 or more, as less names a register\n"
             "  pa ARG...    give the program all that follows\n"
             "\n"
             "Afterwards:\n"
             "  ic           show how many instructions ran\n"
             "  t0, $f2, $8  show that register\n"
             "  LOW-HIGH     show the words at those addresses, both included\n"
             "  hex, dec     show values in hexadecimal (the default) or decimal\n"
             "  ascii        show values as characters\n"
             "  b            show values without their names and addresses\n"
             "  dump SEGMENT FORMAT FILE\n"
             "               write .text, .data or LOW-HIGH (without HIGH) to FILE as\n"
             "               AsciiText, Binary, BinaryText, HexText, HEX or SegmentWindow\n"
             "\n"
             "Messages and exit status:\n"
             "  nc           leave out the banner\n"
             "  me           print messages on standard error\n"
             "  aeN          exit with N, not 0, if the program does not assemble\n"
             "  seN          exit with N, not 0, after a run-time error\n"
             "  d            accepted and ignored\n",
    .examples = "  phobos mars nc sm hello.asm\n"
                "  phobos mars nc ae1 se2 1000000 p main.asm pa first second\n"
                "  phobos mars a mc CompactDataAtZero dump .text HexText code.txt cpu.asm\n",
    .main = mars_main,
};
