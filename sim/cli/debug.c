/* phobos debug */
#include "cli/debug.h"
#include "cli/launch.h"
#include "cli/output.h"
#include "cli/reference.h"
#include "platform/disk.h"
#include "source/encoding.h"

enum {
    MAX_INPUT_BYTES = 1 << 28
};

void debug_add_options(struct option_list *list, struct front_end *front_end)
{
    const struct option options[] = {
        {"--plain", NULL, take_flag, &front_end->plain, "work line by line, not full-screen"},
        {"-x, --commands", "FILE", take_string, &front_end->script,
         "run the commands in FILE, up to any wrong one, and quit; with --plain, go on from there"},
    };
    front_end->look_up = reference_add;
    options_add(list, "Debugging", options, COUNT_OF(options));
}

static struct program *reload(void *launch, struct buffer *out)
{
    struct load_request request = launch_request(launch);
    struct program *program;
    struct diagnostics messages = {0};
    enum load_result result = load_program(&request, &program, &messages);
    if (result != LOAD_NO_MEMORY)
        render_diagnostics(out, &messages, RENDER_PLAIN);
    diagnostics_free(&messages);
    if (result == LOAD_DONE)
        return program;
    program_free(program);
    return NULL;
}

/* The program gets the file's own bytes, as it would from a pipe, since it may read them as data.
 * Only UTF-16, of which no syscall could read a line, is decoded. Returns the exit status. */
static int read_input(const char *path, struct buffer *input)
{
    enum read_status read = disk_reader.read(disk_reader.context, path, MAX_INPUT_BYTES, input);
    if (read != READ_OK)
        return complain(EXIT_CANNOT_READ, "cannot read %s: %s", path, read_status_text(read));
    struct text bytes = buffer_text(input);
    struct buffer decoded = {0};
    if (encoding_is_utf16(encoding_detect(bytes)) && !encoding_add_as_text(&decoded, bytes)) {
        buffer_free(input);
        *input = decoded;
    }
    if (input->failed)
        return complain_no_memory();
    return EXIT_OK;
}

static int debug_program(struct launch *launch, struct front_end front_end,
                         const struct program *program, const char *input_path)
{
    struct session_setup setup = launch_setup(launch, program);
    setup.bitmap_rule = BITMAP_IF_DESCRIBED;
    int status = launch_check_bitmap(launch, &setup);
    struct buffer contents = {0};
    if (status == EXIT_OK && input_path)
        status = read_input(input_path, &contents);
    struct text input = buffer_text(&contents);
    if (input_path)
        setup.input = &input;
    front_end.target = (struct debug_target){setup, reload, launch};
    front_end.warnings = buffer_string(launch->copy);
    if (status == EXIT_OK)
        status = front_end_run(&front_end);
    buffer_free(&contents);
    return status;
}

static int debug_main(char **arguments)
{
    struct option_list options = {0};
    struct launch launch;
    struct front_end front_end = {0};
    const char *input_path = NULL;
    debug_add_options(&options, &front_end);
    options_add(&options, NULL,
                &(struct option){"--stdin", "FILE", take_string, &input_path,
                                 "the program reads FILE instead of the keyboard"},
                1);
    launch_add_options(&options, &launch, true);
    int status;
    if (!options_parse(&debug_command, &options, arguments, &launch.operands, &status))
        return status;

    struct buffer warnings = {0};
    launch.copy = &warnings;
    struct program *program;
    status = launch_load(&launch, &program);
    if (status == EXIT_OK)
        status = debug_program(&launch, front_end, program, input_path);
    program_free(program);
    buffer_free(&warnings);
    return status;
}

const struct command debug_command = {
    .name = "debug",
    .summary = "step through a program, forwards and backwards",
    .usage = "[options] FILE...|FOLDER|ELF [-- ARGUMENT...]",
    .about = "Opens the program in a debugger that can go back to the first instruction of any\n"
             "run. On a terminal it is full-screen, with its keys on the bottom row. With\n"
             "--plain, -x or a pipe it works line by line. The commands have gdb's names, and\n"
             "'help' lists them.\n",
    .examples = "  phobos debug sort.asm\n"
                "  phobos debug --check --stdin numbers.txt sort.asm\n"
                "  printf 'continue\\norigin $t0\\n' | phobos debug crashes.asm\n",
    .main = debug_main,
};
