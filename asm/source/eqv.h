/* The names that .eqv defines, and their replacement. */
#ifndef PHOBOS_SOURCE_EQV_H
#define PHOBOS_SOURCE_EQV_H

#include "source/source.h"

struct eqv {
    struct span span; /* of the name in its definition */
    bool refused;     /* its definition was wrong; it becomes a bad token that needs no report */
    bool active;      /* being replaced, so meeting it again is a cycle */
    const struct eqv *previous; /* the one defined before it, in any table */
    size_t count;
    struct token tokens[];
};

/* Handles `line`, which opens with .eqv, adding to `table`, a map from name to struct eqv. A name
 * may be given another text only if `redefinable`. */
void eqv_define(struct source *source, struct map *table, struct line line, bool redefinable);

/* Appends the tokens of `line` to `out`, with every name in `table` replaced until none is left.
 * A line that defines a name is copied as it is. `line` must not point into `out`. */
void eqv_replace(struct source *source, const struct map *table, struct line line, token_vec *out);

/* Gives the Program the names that were defined after `before`, which may be NULL, as the constants
 * of a module. */
void eqv_keep_constants(struct source *source, const struct eqv *before, uint32_t module);

/* If what is written at `span` is a name in `table`, adds to a message what it stands for, and what
 * the names in that stand for in turn. */
void eqv_explain(struct source *source, const struct map *table, struct diagnostic *to,
                 struct span span);

#endif
