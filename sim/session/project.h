/* Which files make up the program that one file belongs to. An editor asks this, since its user
 * names no modules, and a folder is as often many programs as it is one.
 *
 * A file that another includes, from its folder or the one above, belongs with that one. A file
 * with a `main` starts a program, which also has the siblings that declare .globl the labels that
 * it lacks, and so on. Any other file belongs to the program that needs it, or else starts one.
 *
 * A folder's only program also gets an exception handler that lies beside it. If it has several
 * modules, it gets all the rest that it can link with, and so is what `phobos run FOLDER` runs. */
#ifndef PHOBOS_SESSION_PROJECT_H
#define PHOBOS_SESSION_PROJECT_H

#include "session/settings.h"
#include "session/siblings.h"

/* Zeroed, it is empty. */
struct project {
    VEC(const char *) modules; /* at least one: the main file, then the rest by name */

    /* Unless this is empty the modules are only one of several choices. It is one line, which
     * names the others. */
    struct buffer doubt;

    VEC(const char *) other_mains; /* of the other programs that use the file */
    bool incomplete; /* the folder is past the limits of siblings.h, so there may be more of both */
    bool has_main;   /* the file itself */
    struct arena arena;
};

/* Fills an empty project for the file at `path`, which need not be readable. The `main` setting
 * chooses among programs that share the file. False when out of memory; free it either way. */
bool project_find(struct project *project, const char *path, const struct settings *settings,
                  const struct file_reader *reader);

/* The same, for a caller that asks again and again. Includers are looked for in all the folders
 * that the cache has. */
bool project_find_cached(struct project *project, const char *path, const struct settings *settings,
                         struct sibling_cache *cache);

/* Frees the project, leaving it empty. */
void project_free(struct project *project);

#endif
