/* Macros: their definitions, and the lines that a call becomes. */
#ifndef PHOBOS_SOURCE_MACRO_H
#define PHOBOS_SOURCE_MACRO_H

#include "source/preprocess.h"

struct macro {
    struct text name;
    struct span span; /* from the name to the last parameter */
    size_t parameters;
    size_t first_line, end_line; /* the body, among the source's lines */
    bool refused;                /* its definition was wrong, so calls are skipped in silence */
    struct macro *overload;      /* the next of this name, with another number of parameters */
};

/* The macros of one unit. Zeroed apart from the first group of members, it is ready. */
struct macros {
    struct source *source;
    struct source_unit *unit;
    void (*assemble_line)(void *context, struct line line); /* is given each line of a call */
    void *context;

    struct map by_name; /* to the first struct macro */
    VEC(const struct macro *) all;
    unsigned calls, depth;
    bool abandoned; /* the outermost call is being given up */
};

void macros_free(struct macros *macros);

/* Defines the macro whose .macro line is the source's line `index`. Returns the index of the line
 * after its .end_macro. */
size_t macros_define(struct macros *macros, size_t index);

/* The arguments of a line that opens with a macro's name, without the brackets around them. */
struct line macros_arguments(struct line call);

/* If `line` opens with the name of a macro, expands the call or reports why not, and returns true.
 */
bool macros_call(struct macros *macros, struct line line);

#endif
