#include "terminal/debugger/shell.h"

#include "platform/interrupt.h"
#include "terminal/complain.h"
#include "terminal/debugger/prompt.h"

#include <locale.h>

void shell_echo(struct buffer *out, struct text command)
{
    buffer_add_string(out, SHELL_PROMPT);
    format_source(out, command);
    buffer_add_char(out, '\n');
}

void shell_complete(struct shell *shell, struct text line, struct buffer *addition)
{
    struct completion found = interpreter_complete(&shell->interpreter, line);
    if (!completion_extend(&found, addition) && found.count > 0)
        completion_list(&found, &shell->interpreter.out);
    buffer_free(&found.words);
}

bool shell_is_killed(void)
{
    if (interrupt_pending() == INTERRUPT_BY_KEY)
        interrupt_clear();
    return interrupt_pending();
}

static struct debugger *new_debugger(struct shell *shell)
{
    struct debug_target target = shell->front_end->target;
    if (target.setup.world) {
        target.setup.viewer = &shell->terminal.host;
    } else {
        target.setup.world = &shell->terminal.host;
        target.setup.typed = shell->terminal.typed;
    }
    return debugger_new(&target);
}

static int converse(struct shell *shell)
{
    if (!shell->front_end->plain && !shell->front_end->script && std_stream_is_watched()) {
        const char *obstacle = debug_screen_run(shell);
        if (!obstacle)
            return EXIT_OK;
        complain(EXIT_OK, "%s, so the debugger works line by line", obstacle);
    }
    return plain_run(shell);
}

int front_end_run(const struct front_end *front_end)
{
    /* A locale that is asked for and not installed is all but certain to be a UTF-8 one. */
    if (!setlocale(LC_CTYPE, ""))
        setlocale(LC_CTYPE, "C.UTF-8");
    struct shell shell = {front_end, .interpreter.look_up = front_end->look_up};
    terminal_open(&shell.terminal);
    shell.interpreter.debugger = prompt_open(&shell) ? new_debugger(&shell) : NULL;
    int status = shell.interpreter.debugger ? converse(&shell) : EXIT_OK;

    if (shell.terminal.write_error)
        status = complain_cannot_write("the output", shell.terminal.write_error);
    else if (!shell.interpreter.debugger || shell.interpreter.debugger->broken)
        status = complain_no_memory();
    else if (shell_is_killed())
        status = 128 + interrupt_pending();
    debugger_free(shell.interpreter.debugger);
    interpreter_close(&shell.interpreter);
    terminal_close(&shell.terminal);
    prompt_close(&shell);
    return status;
}
