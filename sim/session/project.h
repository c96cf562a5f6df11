/* Which files make up the program that one file belongs to. An editor asks this, since its user
 * names no modules, and a folder is as often many programs as it is one.
 *
 * A file that another includes belongs with that one. A file with a `main`, or that opens with
 * code, starts a program, which also has the siblings that declare .globl the labels that it
 * lacks, and so on. Any other file belongs to the program that needs it, or else stands alone. */
#ifndef PHOBOS_SESSION_PROJECT_H
#define PHOBOS_SESSION_PROJECT_H

#include "session/settings.h"

/* Zeroed, it is empty. */
struct project {
    VEC(const char *) modules; /* at least one: the main file, then the rest by name */

    /* Unless this is empty the modules are only one of several choices. It is one line, which
     * names the others. */
    struct buffer doubt;

    VEC(const char *) other_mains; /* of the other programs that use the file */
    struct arena arena;
};

/* Fills an empty project for the file at `path`, which need not be readable. The `main` setting
 * chooses among programs that share the file. False when out of memory; free it either way. */
bool project_find(struct project *project, const char *path, const struct settings *settings,
                  const struct file_reader *reader);

void project_free(struct project *project);

#endif
