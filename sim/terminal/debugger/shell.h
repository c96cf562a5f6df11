/* What the debugger's two front ends share: the terminal, the interpreter of commands, and the
 * history and completion of a command line. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_SHELL_H
#define PHOBOS_TERMINAL_DEBUGGER_SHELL_H

#include "debug/commands/commands.h"
#include "terminal/debugger/front_end.h"
#include "terminal/terminal.h"

#define SHELL_PROMPT "(phobos) "

struct shell {
    const struct front_end *front_end;
    struct terminal terminal;
    struct interpreter interpreter;
    struct history *history; /* libedit's, where there is that */
};

/* Debugs line by line, and returns the exit status. */
int plain_run(struct shell *shell);

/* Executes a command line by line, and prints what the debugger has to say on lines of its own. */
void plain_execute(struct shell *shell, struct text line);
void plain_show_results(struct shell *shell);

/* Debugs on the full screen. Returns NULL or, having done nothing, why it cannot. */
const char *debug_screen_run(struct shell *shell);

/* Adds a typed command to the history. */
void shell_remember(struct shell *shell, const char *line);

/* Appends the prompt and a command, as one line. */
void shell_echo(struct buffer *out, struct text command);

/* Answers Tab after `line`. Appends to `addition` what the last word must go on with or, if that is
 * nothing, lists the choices in the interpreter's output. */
void shell_complete(struct shell *shell, struct text line, struct buffer *addition);

/* Takes a pending Ctrl-C. True if another signal is pending, which asks the debugger to end. */
bool shell_is_killed(void);

#endif
