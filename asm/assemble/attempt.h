/* Assembling a program once more with other options, to see whether it was written for those. */
#ifndef PHOBOS_ASSEMBLE_ATTEMPT_H
#define PHOBOS_ASSEMBLE_ATTEMPT_H

#include "assemble/assemble.h"

/* An assembly that has been made, and the means to make it again. */
struct attempt {
    struct program *(*assemble)(const char *const paths[], size_t count,
                                const struct assemble_options *options,
                                const struct file_reader *reader, struct diagnostics *messages);
    const char *const *paths;
    size_t count;
    const struct assemble_options *options;
    const struct file_reader *reader; /* or NULL, to use only the files that the program has */
    const struct program *program;
};

/* As `assemble`, but it fills no index of names and suggests no dialect. No file that the attempt
 * has read is read again. */
struct program *attempt_again(const struct attempt *attempt, struct assemble_options options,
                              struct diagnostics *messages);

/* The program as another dialect assembles it, which the caller frees. NULL if it has an error
 * there, or memory runs out. */
struct program *attempt_in_dialect(const struct attempt *attempt, const struct dialect *dialect);

#endif
