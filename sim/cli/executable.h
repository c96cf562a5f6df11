/* ELF files on the disk. */
#ifndef PHOBOS_CLI_EXECUTABLE_H
#define PHOBOS_CLI_EXECUTABLE_H

#include "assemble/assemble.h"

/* Whether `path` is a regular file that opens as ELF files do. A pipe is left untouched. */
bool executable_is_at(const char *path);

/* As `assemble`, for an ELF file. Of the options, the entry label and those that say how the
 * program runs are added to the file's own. */
struct program *executable_load(const char *path, const struct assemble_options *options,
                                struct diagnostics *messages);

/* Complains of a failure, and returns the exit status. */
int executable_save(const char *path, const struct program *program, bool omit_source);

#endif
