/* The part of a Host that is the real computer: its files, its clock and its randomness. */
#ifndef PHOBOS_PLATFORM_REAL_WORLD_H
#define PHOBOS_PLATFORM_REAL_WORLD_H

#include "platform/inputs.h"
#include "system/process.h"

/* Zeroed, it is ready. */
struct real_world {
    struct real_file {
        char *name; /* NULL if unused */
        int descriptor;
        int use; /* the flags that say whether it reads, writes or appends */
    } files[MAX_FILES];
    struct inputs inputs; /* every file that the program has opened to read */
};

/* Serves the requests for files, the clock and entropy, and ignores the rest. */
void real_world_serve(struct real_world *world, const struct request *request, struct reply *reply);

/* Closes every file, leaving it ready. */
void real_world_close(struct real_world *world);

#endif
