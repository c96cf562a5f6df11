/* Runs any lines as debugger commands, and aborts if one that is refused changes anything, or if
 * the output is not whole lines that are safe for a terminal.
 *
 * The first byte chooses the options. */
#include "assemble/assemble.h"
#include "debug/commands/commands.h"
#include "support/utf8.h"

enum {
    MAX_BYTES = 1024,
    MOST_STEPS = 20000, /* `set` can make the program endless */
};

static const char source[] = ".macro service(%n)\n"
                             "li $v0, %n\n"
                             "syscall\n"
                             ".end_macro\n"
                             ".data\n"
                             "array: .word 3, 1, 2\n"
                             "text: .asciiz \"h\\té\"\n"
                             "small: .byte 1, -1\n"
                             "real: .double 1.5\n"
                             "room: .space 6\n"
                             ".text\n"
                             "main: service(5)\n"
                             "move $a0, $v0\n"
                             "jal down\n"
                             "nop\n"
                             "la $a0, room\n"
                             "li $a1, 6\n"
                             "service(8)\n"
                             "l.d $f2, real\n"
                             "lw $t0, array+4\n"
                             "lw $t0, ($t0)\n"
                             "service(10)\n"
                             "down: addi $sp, $sp, -4\n"
                             "sw $ra, ($sp)\n"
                             "sw $a0, array\n"
                             "addi $a0, $a0, -1\n"
                             "blez $a0, up\n"
                             "mult $a0, $a0\n"
                             "jal down\n"
                             "nop\n"
                             "up: lw $ra, ($sp)\n"
                             "addi $sp, $sp, 4\n"
                             "jr $ra\n"
                             "nop\n";

static enum read_status read_source(void *context, const char *path, size_t most,
                                    struct buffer *out)
{
    (void)context, (void)path, (void)most;
    buffer_add_string(out, source);
    return READ_OK;
}

static struct program *load(void *options, struct buffer *out)
{
    (void)out;
    struct diagnostics messages = {0};
    struct program *program = assemble((const char *[]){"prog.asm"}, 1, options,
                                       &(struct file_reader){.read = read_source}, &messages);
    if (!program || messages.errors > 0)
        abort();
    diagnostics_free(&messages);
    return program;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    (void)self;
    if (request->kind == HOST_READ_LINE)
        host_read_from(text_of("3\nsome text\n"), request, reply);
    return STOP_NONE;
}

static void end_program(struct observer *self, struct machine *machine)
{
    (void)self;
    machine->now.ended = STOP_LIMIT;
}

static void *save_nothing(struct observer *self, size_t *size)
{
    *size = 0;
    return self;
}

static bool restore_nothing(struct observer *self, const void *saved)
{
    return self == saved;
}

static void discard_nothing(struct observer *self, void *saved)
{
    (void)self, (void)saved;
}

struct launch {
    struct assemble_options options;
    struct observer limiter;
};

static bool prepare(void *context, struct process *process)
{
    struct observer *limiter = &((struct launch *)context)->limiter;
    *limiter = (struct observer){
        .alarm = end_program, .save = save_nothing, restore_nothing, discard_nothing};
    machine_attach(process->machine, limiter);
    machine_set_alarm(process->machine, limiter, MOST_STEPS);
    return true;
}

static void check_output(struct text out)
{
    if (!utf8_is_valid(out) || (out.size > 0 && out.data[out.size - 1] != '\n'))
        abort();
    for (size_t i = 0; i < out.size; i++) {
        if ((unsigned char)out.data[i] < ' ' && out.data[i] != '\n' && out.data[i] != '\t')
            abort();
    }
}

static void try_line(struct interpreter *interpreter, struct text line)
{
    struct completion found = interpreter_complete(interpreter, line);
    if (found.count > 0)
        completion_list(&found, &interpreter->out);
    buffer_free(&found.words);

    const struct debugger *debugger = interpreter->debugger;
    uint32_t reg[REG_COUNT];
    memcpy(reg, debugger_machine(debugger)->reg, sizeof reg);
    uint64_t step = timeline_now(debugger->timeline);
    size_t made = debugger->breakpoints.all.count + debugger->displays.count +
                  debugger->timeline->edits.count;
    interpreter_execute(interpreter, line);
    if (debugger->broken ||
        (interpreter->refused &&
         (interpreter->error.size == 0 || step != timeline_now(debugger->timeline) ||
          memcmp(reg, debugger_machine(debugger)->reg, sizeof reg) != 0 ||
          made != debugger->breakpoints.all.count + debugger->displays.count +
                      debugger->timeline->edits.count)))
        abort();
    check_output(buffer_text(&interpreter->out));
    buffer_truncate(&interpreter->out, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 1 || size > MAX_BYTES)
        return 0;
    struct launch launch = {assemble_options_native()};
    launch.options.delay_slots = data[0] & 1;
    launch.options.writable_text = data[0] & 2;
    struct program *program = load(&launch, NULL);
    struct host world = {serve};
    struct debug_target target = {{program, settings_default(), &world}, load, &launch};
    target.setup.preparation = (struct preparation){&launch, prepare};
    target.setup.most_work = 1 << 16;
    target.setup.settings.check = data[0] & 4;
    if (data[0] & 8)
        settings_set(&target.setup.settings, setting_find("max_steps"), "20");
    struct interpreter interpreter = {debugger_new(&target), .has_screen = data[0] & 16};
    if (!interpreter.debugger)
        abort();

    for (const char *line = (const char *)data + 1, *end = line + size - 1; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        try_line(&interpreter, (struct text){line, (size_t)((newline ? newline : end) - line)});
        line = newline ? newline + 1 : end;
    }
    debugger_free(interpreter.debugger);
    interpreter_close(&interpreter);
    program_free(program);
    return 0;
}
