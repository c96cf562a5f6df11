/* Commands that are typed at a prompt, as well as the system lets them be edited. */
#ifndef PHOBOS_TERMINAL_DEBUGGER_PROMPT_H
#define PHOBOS_TERMINAL_DEBUGGER_PROMPT_H

#include "terminal/debugger/shell.h"

/* Readies the shell's history. False if there is no memory; close it even then. */
bool prompt_open(struct shell *shell);
void prompt_close(struct shell *shell);

/* Asks for commands and executes them, until the debugger is to quit. */
void prompt_converse(struct shell *shell);

#endif
