/* The files that a command reads, so that it never writes over one. A file is known by its device
 * and inode, so a link to it or another spelling of its path is the same file. */
#ifndef PHOBOS_PLATFORM_INPUTS_H
#define PHOBOS_PLATFORM_INPUTS_H

#include "support/arena.h"
#include "support/map.h"

/* Zeroed, it holds only standard input. */
struct inputs {
    struct map files;
    struct arena arena;
    bool failed; /* out of memory, so any file may be one */
};

/* Does nothing if `path` is NULL, or leads to no regular file. */
void inputs_add(struct inputs *inputs, const char *path);

bool inputs_hold(const struct inputs *inputs, const char *path);
void inputs_free(struct inputs *inputs);

#endif
