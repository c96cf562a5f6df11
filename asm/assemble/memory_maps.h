/* Finds the memory map that a program was written for, by trying the others. */
#ifndef PHOBOS_ASSEMBLE_MEMORY_MAPS_H
#define PHOBOS_ASSEMBLE_MEMORY_MAPS_H

#include "assemble/assemble.h"

/* An assembly that has been made, and the means to make it again. */
struct attempt {
    struct program *(*assemble)(const char *const paths[], size_t count,
                                const struct assemble_options *options,
                                const struct file_reader *reader, struct diagnostics *messages);
    const char *const *paths;
    size_t count;
    const struct assemble_options *options;
    const struct file_reader *reader;
    const struct program *program;
};

/* If the attempt's `messages` say that code or data is misplaced, adds to the first of them the
 * maps under which none is. No file is read again. */
void memory_maps_suggest(const struct attempt *attempt, struct diagnostics *messages);

#endif
