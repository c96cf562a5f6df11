/* What a subcommand is. */
#ifndef PHOBOS_CLI_COMMAND_H
#define PHOBOS_CLI_COMMAND_H

#include "support/text.h"
#include "terminal/complain.h"

struct command {
    const char *name;
    const char *summary;  /* one line, for the list of commands */
    const char *usage;    /* what follows the name */
    const char *about;    /* paragraphs for --help, ending in a newline */
    const char *examples; /* indented lines, ending in a newline */

    /* Takes the arguments after the name, then NULL, and returns the exit status. */
    int (*main)(char **arguments);
};

extern const struct command run_command, build_command, debug_command, test_command, mars_command;
extern const struct command grade_command, lsp_command, dap_command, help_command;
extern const struct command similar_command, spim_command;

/* The command of that name, or NULL. */
const struct command *command_find(const char *name);

/* The name of the command that `typed` was probably meant to be; empty if there is none. */
struct text command_suggest(const char *typed);

/* Prints what phobos is and its commands, and returns the exit status. */
int command_print_overview(void);

#endif
