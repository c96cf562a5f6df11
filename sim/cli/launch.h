/* What `build`, `run` and `debug` share: their settings, and loading the program that they name. */
#ifndef PHOBOS_CLI_LAUNCH_H
#define PHOBOS_CLI_LAUNCH_H

#include "cli/options.h"
#include "platform/inputs.h"
#include "session/load.h"
#include "session/setup.h"

struct launch {
    struct settings settings;
    struct operand_list operands;
    bool json;           /* messages are for a program to read */
    bool runs;           /* what follows "--" goes to the program */
    struct buffer *copy; /* if set, gains the warnings that are printed */
};

/* Sets the defaults, and adds the options that change them: those for assembling or, for a command
 * that `runs` the program, all of them. */
void launch_add_options(struct option_list *list, struct launch *launch, bool runs);

struct load_request launch_request(const struct launch *launch);

/* Prints the program's messages and returns the exit status. It gives a program only on success. */
int launch_load(const struct launch *launch, struct program **program);

/* A setup with the launch's settings and arguments. It borrows both parameters. */
struct session_setup launch_setup(const struct launch *launch, const struct program *program);

/* Complains if the Bitmap Display cannot be connected, and returns the exit status. */
int launch_check_bitmap(const struct launch *launch, const struct session_setup *setup);

/* Adds the program's source files. */
void launch_add_inputs(struct inputs *inputs, const struct program *program);

/* As output_protect, for the files that the program was made from. */
int launch_protect(const struct launch *launch, const struct program *program, const char *path);

#endif
