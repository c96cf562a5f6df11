/* The first pass over a file: tokens, with .include pasted in and .eqv names replaced. */
#ifndef PHOBOS_SOURCE_PREPROCESS_H
#define PHOBOS_SOURCE_PREPROCESS_H

#include "source/source.h"

/* A file that the user named, with all that it includes. */
struct source_unit {
    const struct source_file *file; /* has no text if it could not be read */
    size_t first_line, end_line;    /* among the source's lines */
    size_t labelled_lines;
    struct map eqvs; /* every .eqv of the unit: name to struct eqv */
    bool incomplete; /* some of it is missing, so unknown names are no surprise */
};

/* Appends the lines of the file at `path` to the source, and describes them in a zeroed `unit`.
 * Bad tokens are reported here, and stay in their lines. */
void preprocess(struct source *source, const char *path, struct source_unit *unit);

void source_unit_free(struct source_unit *unit);

/* Whether an .eqv line in the body of a macro must wait for the arguments. */
bool preprocess_defers(struct line line);

#endif
