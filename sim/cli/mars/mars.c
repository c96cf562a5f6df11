/* phobos mars: a stand-in for `java -jar Mars.jar` in existing scripts. */
#include "cli/interrupt.h"
#include "cli/load.h"
#include "cli/mars/files.h"
#include "cli/mars/report.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "platform/disk.h"

#include <inttypes.h>
#include <unistd.h>

struct session {
    struct mars_settings settings;
    struct terminal terminal;
    struct buffer said; /* messages not yet printed */
    path_vec files;     /* to assemble */
    struct arena paths;
};

/* Prints the messages after whatever the program has printed. */
static void speak(struct session *session)
{
    struct host *host = &session->terminal.host;
    struct request request = {session->settings.to_stderr ? HOST_PRINT_ERROR : HOST_PRINT,
                              .bytes = buffer_text(&session->said)};
    host->serve(host, &request, &(struct reply){0});
    terminal_flush(&session->terminal);
    buffer_truncate(&session->said, 0);
}

static void write_dump(struct session *session, const struct dump_request *dump,
                       const struct machine *machine)
{
    const struct program *program = machine->program;
    enum dump_format format = dump_format_find(dump->format);
    struct buffer out = {0}, *said = &session->said;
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
        speak(session); /* the dump may go to the same stream */
        int error = out.failed ? -1 : disk_replace(dump->path, buffer_text(&out));
        if (error)
            buffer_printf(said, "Error while dumping to %s: %s\n", dump->path,
                          error < 0 ? "out of memory" : strerror(error));
    }
    buffer_free(&out);
}

/* Unlike MARS, it writes no dump over a file that it has read. Returns the exit status. */
static int write_dumps(struct session *session, const struct machine *machine)
{
    const struct mars_settings *settings = &session->settings;
    struct inputs *inputs = &session->terminal.world.inputs;
    load_add_inputs(inputs, machine->program);
    VEC_EACH(const char *const, path, &settings->files)
        inputs_add(inputs, *path);
    int status = EXIT_OK;
    for (size_t i = 0; i < settings->dumps.count && !interrupt_pending(); i++) {
        const struct dump_request *dump = &settings->dumps.items[i];
        if (output_protect(inputs, dump->path) == EXIT_OK)
            write_dump(session, dump, machine);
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

static int simulate(struct session *session, struct process *process)
{
    const struct mars_settings *settings = &session->settings;
    enum stop stop = process_run(process, settings->max_steps > 0 ? (uint64_t)settings->max_steps
                                                                  : NO_STEP_LIMIT);
    terminal_flush(&session->terminal);
    if (stop == STOP_INTERRUPTED)
        return report_interrupt(process->machine);
    if (stop == STOP_NO_MEMORY || stop == STOP_LIMIT)
        return complain_no_memory();
    mars_report_run(&session->said, settings, process, stop);
    return stop == STOP_FAULT ? settings->run_error_status : process->state.exit_status;
}

static int run_and_dump(struct session *session, const struct program *program, bool refused)
{
    struct mars_settings *settings = &session->settings;
    bool runs = !refused && !settings->assemble_only;
    int status = refused ? settings->assembly_error_status : EXIT_OK;
    if (!runs && settings->dumps.count == 0)
        return status;
    if (!runs)
        settings->process.argument_count = 0;

    struct process *process = process_new(program, &settings->process, &session->terminal.host);
    if (!process)
        return complain_no_memory();
    if (runs)
        status = simulate(session, process);
    if (settings->dumps.count > 0 && write_dumps(session, process->machine) != EXIT_OK)
        status = EXIT_USAGE;
    process_free(process);
    return status;
}

static int assemble_and_run(struct session *session)
{
    struct mars_settings *settings = &session->settings;
    if (!mars_choose_files(settings, &session->files, &session->paths))
        return complain_no_memory();
    struct diagnostics messages = {0};
    struct program *program = assemble(session->files.items, session->files.count,
                                       &settings->assembly, &disk_reader, &messages);
    int status;
    if (program && !messages.out_of_memory) {
        bool refused = messages.errors > 0 || (settings->warnings_are_errors && messages.warnings);
        mars_report_assembly(&session->said, &messages, refused);
        speak(session);
        mars_print_own_messages(&messages);
        status = run_and_dump(session, program, refused);
    } else {
        status = complain_no_memory();
    }
    diagnostics_free(&messages);
    program_free(program);
    return status;
}

static int converse(struct session *session, char **arguments)
{
    struct buffer complaints = {0};
    enum mars_verdict verdict = mars_settings_parse(&session->settings, arguments, &complaints);
    if (!session->settings.no_banner)
        buffer_add_string(&session->said,
                          "phobos " PHOBOS_VERSION ", standing in for MARS 4.5\n\n");
    buffer_add_text(&session->said, buffer_text(&complaints));
    buffer_free(&complaints);
    if (verdict == MARS_ARGUMENTS_NO_MEMORY)
        return complain_no_memory();
    if (verdict != MARS_ARGUMENTS_GOOD || session->settings.files.count == 0)
        return verdict == MARS_ARGUMENTS_UNENDED ? EXIT_USAGE : EXIT_OK;
    return assemble_and_run(session);
}

static int mars_main(char **arguments)
{
    if (!arguments[0])
        return complain(EXIT_USAGE, "mars has no window; name a file, or see 'phobos mars --help'");
    struct text first = text_of(arguments[0]);
    if (!arguments[1] && (text_is(first, "h") || text_is(first, "-h") || text_is(first, "--help")))
        return options_print_help(&mars_command, &(struct option_list){0});

    struct session session = {0};
    terminal_open(&session.terminal);
    int status = converse(&session, arguments) & 0xff;
    speak(&session);
    if (session.said.failed)
        status = complain_no_memory();
    else if (session.terminal.write_error)
        status = complain_cannot_write("the output", session.terminal.write_error);
    terminal_close(&session.terminal);
    mars_settings_free(&session.settings);
    buffer_free(&session.said);
    VEC_FREE(&session.files);
    arena_free(&session.paths);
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
