/* The line-by-line front end: commands from a file, a pipe or a prompt. */
#include "terminal/debugger/shell.h"

#include "platform/interrupt.h"
#include "terminal/complain.h"
#include "terminal/debugger/script.h"

#include <unistd.h>
#include <wchar.h>

/* If so, standard input is not the program's. */
static bool commands_are_piped(const struct shell *shell)
{
    return !shell->front_end->script && !shell->terminal.typed;
}

/* Prints what the debugger has to say, on lines of its own. */
static void show_results(struct shell *shell)
{
    struct buffer *out = &shell->interpreter.out;
    if (shell->terminal.mid_line)
        terminal_print(&shell->terminal, STD_OUTPUT, text_of("\n"));
    terminal_print(&shell->terminal, STD_OUTPUT, buffer_text(out));
    buffer_truncate(out, 0);
    if (terminal_flush(&shell->terminal) || shell_is_killed())
        shell->interpreter.quit = true;
}

static bool ran_out_of_input(const struct debugger *debugger)
{
    const struct process *process = debugger->timeline->process;
    return !debugger->broken && process->machine->now.ended == STOP_FAULT &&
           process->machine->now.fault.trap == TRAP_SYSCALL &&
           process->state.failure.kind == FAILURE_INPUT_ENDED;
}

static void execute(struct shell *shell, struct text line)
{
    const struct debugger *debugger = shell->interpreter.debugger;
    const struct session_setup *setup = &shell->front_end->target.setup;
    bool has_input = !commands_are_piped(shell) || setup->input || setup->world;
    bool explained = has_input || ran_out_of_input(debugger);
    interpreter_execute(&shell->interpreter, line);
    if (!explained && ran_out_of_input(debugger))
        buffer_add_string(&shell->interpreter.out,
                          "Standard input holds the commands, so give the program's with --stdin "
                          "FILE.\n");
    show_results(shell);
}

/* Echoes the command, so that the output reads as a session. False if it is wrong. */
static bool execute_read(struct shell *shell, struct text command)
{
    struct buffer *out = &shell->interpreter.out;
    shell_echo(out, command);
    if (command.size > MAX_COMMAND_BYTES) {
        buffer_add_string(out, "error: the command is too long\n");
        show_results(shell);
        return false;
    }
    show_results(shell);
    execute(shell, command);
    return !shell->interpreter.refused;
}

/* `path` is a script's, or NULL for a pipe. In a script an empty line is only layout, and a wrong
 * command is the last, since those after it count on it. Returns the exit status. */
static int execute_lines(struct shell *shell, struct text text, const char *path)
{
    for (size_t number = 1; text.size > 0 && !shell->interpreter.quit; number++) {
        struct text command = text_trim(script_take_line(&text));
        if (text_starts_with(command, "#") || (path && command.size == 0))
            continue;
        if (!execute_read(shell, command) && path)
            return complain(EXIT_USAGE, "%s:%zu: the script stops at this command", path, number);
    }
    return EXIT_OK;
}

static void execute_piped(struct shell *shell)
{
    struct buffer lines = {0};
    while (!shell->interpreter.quit && script_read_pipe(stdin, &lines))
        execute_lines(shell, buffer_text(&lines), NULL);
    buffer_free(&lines);
}

static const char *prompt(EditLine *editor)
{
    (void)editor;
    return SHELL_PROMPT;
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
            if (size == (size_t)-1) /* not a character, so start again */
                state = (mbstate_t){0};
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
    struct shell *shell;
    el_get(editor, EL_CLIENTDATA, &shell);
    const LineInfo *line = el_line(editor);
    struct text typed = {line->buffer, (size_t)(line->cursor - line->buffer)};
    struct buffer addition = {0};
    shell_complete(shell, typed, &addition);
    unsigned char result = CC_ERROR;
    if (addition.size > 0) {
        el_insertstr(editor, buffer_string(&addition));
        result = CC_REFRESH;
    } else if (shell->interpreter.out.size > 0) {
        shell->terminal.mid_line = true; /* the choices go below the prompt */
        show_results(shell);
        result = CC_REDISPLAY;
    }
    buffer_free(&addition);
    return result;
}

static void execute_typed(struct shell *shell)
{
    EditLine *editor = el_init("phobos", stdin, stdout, stderr);
    if (!debugger_require(shell->interpreter.debugger, editor != NULL))
        return;
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, shell->history);
    el_set(editor, EL_CLIENTDATA, shell);
    el_wset(editor, EL_GETCFN, read_key);
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", complete); /* el_set leaks these */
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    while (!shell->interpreter.quit) {
        int size;
        el_resize(editor);
        const char *line = el_gets(editor, &size);
        if (!line) {
            shell->interpreter.quit = !interrupt_pending();
            buffer_add_char(&shell->interpreter.out, '\n');
            show_results(shell);
            continue;
        }
        shell_remember(shell, line);
        execute(shell, text_of(line));
    }
    el_end(editor);
}

/* Returns the exit status that the script earns, unless the user takes over from it. */
static int execute_all(struct shell *shell, struct text script)
{
    const char *path = shell->front_end->script;
    bool typed = shell->terminal.typed, goes_on = !path || shell->front_end->plain;
    if (shell->front_end->greeting)
        buffer_add_string(&shell->interpreter.out, shell->front_end->greeting);
    if (typed && goes_on)
        buffer_add_string(
            &shell->interpreter.out,
            "'step' runs a line, 'reverse-step' takes it back, and 'help' lists the rest.\n");
    interpreter_show_position(&shell->interpreter);
    show_results(shell);
    if (commands_are_piped(shell))
        execute_piped(shell);
    int status = execute_lines(shell, script, path);
    if (!typed || !goes_on)
        return status;
    execute_typed(shell);
    return EXIT_OK;
}

int plain_run(struct shell *shell)
{
    const struct front_end *front_end = shell->front_end;
    struct terminal *terminal = &shell->terminal;
    terminal->skip_sleeps = front_end->target.setup.settings.given.seed && !terminal->shown;
    terminal->input.has_ended = commands_are_piped(shell);
    terminal->input.is_kept = !terminal->typed;

    struct buffer script = {0};
    int status = EXIT_OK;
    if (front_end->script)
        status = script_read_file(front_end->script, &script);
    if (status == EXIT_OK)
        status = execute_all(shell, buffer_text(&script));
    buffer_free(&script);
    return status;
}
