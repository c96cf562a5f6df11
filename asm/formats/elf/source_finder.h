/* Finds the source files that a line table names. */
#ifndef PHOBOS_FORMATS_ELF_SOURCE_FINDER_H
#define PHOBOS_FORMATS_ELF_SOURCE_FINDER_H

#include "formats/elf/reading.h"

/* Zeroed apart from `reading`, it is ready. */
struct source_finder {
    struct reading *reading;
    struct map known; /* by whole path */
    size_t bytes_read;
    struct buffer path, whole_path, guess, bytes, text; /* scratch */
};

/* The file `name` in `folder`, as seen from `home`, where the compiler ran. The first time, it is
 * added to the program's modules, with its text if it is still there, or in the current folder, or
 * beside the executable. NULL if there are too many files, or when out of memory. */
const struct source_file *source_finder_get(struct source_finder *finder, struct text home,
                                            struct text folder, struct text name);

void source_finder_free(struct source_finder *finder);

#endif
