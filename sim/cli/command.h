/* What a subcommand is, and the exit statuses that they share. */
#ifndef PHOBOS_CLI_COMMAND_H
#define PHOBOS_CLI_COMMAND_H

#include "support/text.h"

enum exit_status {
    EXIT_OK = 0,
    EXIT_USAGE = 64,
    EXIT_ASSEMBLY = 65,
    EXIT_CANNOT_READ = 66,
    EXIT_FAULT = 70,
    EXIT_NO_MEMORY = 71,
    EXIT_CANNOT_WRITE = 74,
    EXIT_LIMIT = 124,
    EXIT_INTERRUPTED = 130,
};

struct command {
    const char *name;
    const char *summary;  /* one line, for the list of commands */
    const char *usage;    /* what follows the name */
    const char *about;    /* paragraphs for --help, ending in a newline */
    const char *examples; /* indented lines, ending in a newline */

    /* Takes the arguments after the name, then NULL, and returns the exit status. */
    int (*main)(char **arguments);
};

extern const struct command run_command, build_command, debug_command, mars_command;
extern const struct command grade_command, help_command;

/* The command of that name, or NULL. */
const struct command *command_find(const char *name);

/* The name of the command that `typed` was probably meant to be; empty if there is none. */
struct text command_suggest(const char *typed);

/* Prints what phobos is and its commands, and returns the exit status. */
int command_print_overview(void);

#endif
