/* The line-by-line front end: commands from a file, a pipe or a prompt. */
#include "terminal/debugger/front_end_parts.h"

#include "platform/interrupt.h"
#include "terminal/complain.h"
#include "terminal/debugger/script.h"
#include "terminal/terminal.h"

#include <histedit.h>
#include <unistd.h>
#include <wchar.h>

struct plain {
    struct host host;
    const struct front_end *front_end;
    struct terminal terminal;
    struct interpreter interpreter;
    bool piped_commands;       /* so standard input is not the program's */
    struct buffer piped_input; /* kept, since a new run or a new future reads it again */
};

static enum stop read_piped(struct plain *plain, const struct request *request, struct reply *reply)
{
    if (plain->piped_commands || request->offset < plain->piped_input.size) {
        host_read_from(buffer_text(&plain->piped_input), request, reply);
        return STOP_NONE;
    }
    enum stop stop = plain->terminal.host.serve(&plain->terminal.host, request, reply);
    buffer_add_text(&plain->piped_input, buffer_text(&reply->bytes));
    return plain->piped_input.failed ? STOP_NO_MEMORY : stop;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct plain *plain = (struct plain *)self;
    if (request_reads_console(request) && !plain->terminal.typed)
        return read_piped(plain, request, reply);
    return plain->terminal.host.serve(&plain->terminal.host, request, reply);
}

static void print(struct plain *plain, struct text text)
{
    struct host *host = &plain->terminal.host;
    host->serve(host, &(struct request){HOST_PRINT, .bytes = text}, NULL);
}

/* Prints what the debugger has to say, on lines of its own. */
static void show_results(struct plain *plain)
{
    struct buffer *out = &plain->interpreter.out;
    if (plain->terminal.mid_line)
        print(plain, text_of("\n"));
    print(plain, buffer_text(out));
    buffer_truncate(out, 0);
    plain->interpreter.quit |= terminal_flush(&plain->terminal) || front_end_is_killed();
}

static bool ran_out_of_input(const struct debugger *debugger)
{
    const struct process *process = debugger->timeline->process;
    return !debugger->broken && process->machine->now.ended == STOP_FAULT &&
           process->machine->now.fault.trap == TRAP_SYSCALL &&
           process->state.failure.kind == FAILURE_INPUT_ENDED;
}

static void execute(struct plain *plain, struct text line)
{
    const struct debugger *debugger = plain->interpreter.debugger;
    const struct session_setup *setup = &plain->front_end->target.setup;
    bool has_input = !plain->piped_commands || setup->input || setup->world;
    bool explained = has_input || ran_out_of_input(debugger);
    interpreter_execute(&plain->interpreter, line);
    if (!explained && ran_out_of_input(debugger))
        buffer_add_string(&plain->interpreter.out,
                          "Standard input holds the commands, so give the program's with --stdin "
                          "FILE.\n");
    show_results(plain);
}

/* Echoes the command, so that the output reads as a session. False if it is wrong. */
static bool execute_read(struct plain *plain, struct text command)
{
    struct buffer *out = &plain->interpreter.out;
    buffer_add_string(out, PROMPT);
    format_source(out, command);
    buffer_add_char(out, '\n');
    if (command.size > MAX_COMMAND_BYTES) {
        buffer_add_string(out, "error: the command is too long\n");
        show_results(plain);
        return false;
    }
    show_results(plain);
    execute(plain, command);
    return !plain->interpreter.refused;
}

/* `path` is a script's, or NULL for a pipe. In a script an empty line is only layout, and a wrong
 * command is the last, since those after it count on it. Returns the exit status. */
static int execute_lines(struct plain *plain, struct text text, const char *path)
{
    for (size_t number = 1; text.size > 0 && !plain->interpreter.quit; number++) {
        struct text command = text_trim(script_take_line(&text));
        if (text_starts_with(command, "#") || (path && command.size == 0))
            continue;
        if (!execute_read(plain, command) && path)
            return complain(EXIT_USAGE, "%s:%zu: the script stops at this command", path, number);
    }
    return EXIT_OK;
}

static void execute_piped(struct plain *plain)
{
    struct buffer lines = {0};
    while (!plain->interpreter.quit && script_read_pipe(stdin, &lines))
        execute_lines(plain, buffer_text(&lines), NULL);
    buffer_free(&lines);
}

static const char *prompt(EditLine *editor)
{
    (void)editor;
    return PROMPT;
}

/* As libedit's own, but it misses no signal. Returns 1, 0 at the end, or -1 after a signal. */
static int read_key(EditLine *editor, wchar_t *key)
{
    for (mbstate_t state = {0};;) {
        char byte;
        if (interrupt_wait(STDIN_FILENO, WAIT_FOREVER) && !interrupt_pending()) {
            if (read(STDIN_FILENO, &byte, 1) != 1)
                return 0;
            size_t size = mbrtowc(key, &byte, 1, &state);
            if (size <= 1)
                return 1;
            state = size == (size_t)-2 ? state : (mbstate_t){0};
        } else if (interrupt_pending()) {
            return -1;
        } else { /* after Ctrl-Z, the shell has reset the terminal */
            el_set(editor, EL_PREP_TERM, 0);
            el_set(editor, EL_PREP_TERM, 1);
            el_set(editor, EL_REFRESH);
        }
    }
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    struct plain *plain;
    el_get(editor, EL_CLIENTDATA, &plain);
    const LineInfo *line = el_line(editor);
    struct completion found = interpreter_complete(
        &plain->interpreter, (struct text){line->buffer, (size_t)(line->cursor - line->buffer)});
    struct buffer text = {0};
    bool extends = completion_extend(&found, &text);
    if (extends) {
        el_insertstr(editor, buffer_string(&text));
    } else if (found.count > 0) {
        buffer_add_char(&plain->interpreter.out, '\n');
        completion_list(&found, &plain->interpreter.out);
        show_results(plain);
    }
    buffer_free(&text);
    buffer_free(&found.words);
    return extends ? CC_REFRESH : found.count > 0 ? CC_REDISPLAY : CC_ERROR;
}

static void converse(struct plain *plain, EditLine *editor, History *past)
{
    HistEvent event;
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    history(past, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_CLIENTDATA, plain);
    el_wset(editor, EL_GETCFN, read_key);
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", complete); /* el_set leaks these */
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    while (!plain->interpreter.quit) {
        int size;
        el_resize(editor);
        const char *line = el_gets(editor, &size);
        if (!line) {
            plain->interpreter.quit = !interrupt_pending();
            buffer_add_char(&plain->interpreter.out, '\n');
            show_results(plain);
            continue;
        }
        if (text_trim(text_of(line)).size > 0)
            history(past, &event, H_ENTER, line);
        execute(plain, text_of(line));
    }
}

static void execute_typed(struct plain *plain)
{
    EditLine *editor = el_init("phobos", stdin, stdout, stderr);
    History *past = history_init();
    if (debugger_require(plain->interpreter.debugger, editor && past))
        converse(plain, editor, past);
    if (editor)
        el_end(editor);
    if (past)
        history_end(past);
}

/* Returns the exit status that the script earns, unless the user takes over from it. */
static int execute_all(struct plain *plain, struct text script)
{
    const char *path = plain->front_end->script;
    bool typed = plain->terminal.typed, goes_on = !path || plain->front_end->plain;
    if (typed && goes_on)
        buffer_add_string(
            &plain->interpreter.out,
            "'step' runs a line, 'reverse-step' takes it back, and 'help' lists the rest.\n");
    interpreter_show_position(&plain->interpreter);
    show_results(plain);
    if (plain->piped_commands)
        execute_piped(plain);
    int status = execute_lines(plain, script, path);
    if (!typed || !goes_on)
        return status;
    execute_typed(plain);
    return EXIT_OK;
}

static int run_debugger(const struct front_end *front_end, struct text script)
{
    struct plain plain = {{serve}, front_end};
    terminal_open(&plain.terminal);
    plain.terminal.skip_sleeps =
        front_end->target.setup.settings.given.seed && !plain.terminal.shown;
    plain.piped_commands = !front_end->script && !plain.terminal.typed;
    bool opened = front_end_open(front_end, &plain.host, plain.terminal.typed, &plain.interpreter);
    int status = opened ? execute_all(&plain, script) : EXIT_OK;
    int closing_status = front_end_close(&plain.interpreter);
    if (plain.terminal.write_error)
        status = complain_cannot_write("the output", plain.terminal.write_error);
    else if (closing_status != EXIT_OK)
        status = closing_status;
    terminal_close(&plain.terminal);
    buffer_free(&plain.piped_input);
    return status;
}

int plain_run(const struct front_end *front_end)
{
    struct buffer script = {0};
    int status = EXIT_OK;
    if (front_end->script)
        status = script_read_file(front_end->script, &script);
    if (status == EXIT_OK)
        status = run_debugger(front_end, buffer_text(&script));
    buffer_free(&script);
    return status;
}
