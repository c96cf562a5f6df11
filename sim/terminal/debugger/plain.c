/* The line-by-line front end: commands from a file, a pipe or a prompt. */
#include "terminal/debugger/shell.h"

#include "terminal/complain.h"
#include "terminal/debugger/prompt.h"
#include "terminal/debugger/script.h"

/* If so, standard input is not the program's. */
static bool commands_are_piped(const struct shell *shell)
{
    return !shell->front_end->script && !shell->terminal.typed;
}

void plain_show_results(struct shell *shell)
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

void plain_execute(struct shell *shell, struct text line)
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
    plain_show_results(shell);
}

/* Echoes the command, so that the output reads as a session. False if it is wrong. */
static bool execute_read(struct shell *shell, struct text command)
{
    struct buffer *out = &shell->interpreter.out;
    shell_echo(out, command);
    if (command.size > MAX_COMMAND_BYTES) {
        buffer_add_string(out, "error: the command is too long\n");
        plain_show_results(shell);
        return false;
    }
    plain_show_results(shell);
    plain_execute(shell, command);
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
    plain_show_results(shell);
    if (commands_are_piped(shell))
        execute_piped(shell);
    int status = execute_lines(shell, script, path);
    if (!typed || !goes_on)
        return status;
    prompt_converse(shell);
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
