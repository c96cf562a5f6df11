/* From the files named on the command line to a Program. */
#ifndef PHOBOS_CLI_LOAD_H
#define PHOBOS_CLI_LOAD_H

#include "assemble/assemble.h"
#include "cli/options.h"
#include "platform/inputs.h"

struct load_settings {
    struct assemble_options assembly;
    const char *main_file;
    const char *text_base; /* as it was typed */
    bool warnings_are_errors;
    bool takes_arguments; /* the program is to be run, with what follows "--" */
    bool json;            /* messages are for a program to read */
    struct buffer *copy;  /* if set, gains the messages that are printed */
};

/* Sets the defaults, and adds the options that change them. */
void load_add_options(struct option_list *list, struct load_settings *settings);

/* Whether what is named is one ELF file. */
bool load_is_executable(const struct operand_list *operands);

/* Assembles the named files or folder, or reads the ELF file, and appends what is wrong to
 * `messages`. Returns the exit status that this earns. Whatever it is, the caller frees `*program`
 * once done with the messages; it is NULL only when out of memory. */
int load_quietly(const struct load_settings *settings, const struct operand_list *operands,
                 struct program **program, struct diagnostics *messages);

/* As load_quietly, but it prints the messages, and gives a program only on success. */
int load_program(const struct load_settings *settings, const struct operand_list *operands,
                 struct program **program);

/* Adds the program's source files. */
void load_add_inputs(struct inputs *inputs, const struct program *program);

/* As output_protect, for the files that the program was made from. */
int load_protect(const struct operand_list *operands, const struct program *program,
                 const char *path);

#endif
