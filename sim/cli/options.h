/* Parsing a native command's arguments, and its --help. A command gathers the options of the parts
 * that it uses into one list. */
#ifndef PHOBOS_CLI_OPTIONS_H
#define PHOBOS_CLI_OPTIONS_H

#include "cli/command.h"
#include "session/settings.h"

struct option {
    char names[32]; /* such as "--seed" or "-o, --output" */

    /* A word for each value that follows, such as "N"; NULL for none. FILE and FOLDER are paths. */
    const char *values;

    /* Stores the values in `where`. Returns NULL, or what it needs instead: "a whole number". */
    const char *(*take)(void *where, char **values);
    void *where;
    const char *help;
    const struct setting *setting; /* instead of `take`; then `where` is the settings */
};

enum {
    MAX_OPTIONS = 96
};

/* Zeroed, it is empty. A heading is an entry with only `help`. */
struct option_list {
    struct option items[MAX_OPTIONS];
    size_t count;
    bool takes_arguments; /* what follows "--" goes to a program */
};

/* Appends options under a heading of --help, or under the one before if `heading` is NULL. */
void options_add(struct option_list *list, const char *heading, const struct option options[],
                 size_t count);

/* Likewise for a group of the table of settings. */
void options_add_settings(struct option_list *list, const char *heading, struct settings *settings,
                          enum setting_group group);

/* The arguments that are not options. */
struct operand_list {
    char **names; /* those before any "--" */
    size_t name_count;
    char **rest; /* those after it */
    size_t rest_count;
};

/* Takes the options among `arguments`, wherever they stand, and gathers the others at its start.
 * Returns false if the command should exit with `*status`, after --help or a complaint. */
bool options_parse(const struct command *command, const struct option_list *list, char **arguments,
                   struct operand_list *operands, int *status);

/* Prints what --help shows, and returns the exit status. */
int options_print_help(const struct command *command, const struct option_list *list);

/* Ways to take an option. */
const char *take_flag(void *bool_to_set, char **values);
const char *take_string(void *const_char_pointer, char **values);

#endif
