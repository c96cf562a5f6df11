/* The simulators whose programs phobos runs, each as a row of traits.
 *
 * Code tests a trait, or a table's column of dialects, and never which dialect it has. Every trait
 * is zero for MARS. */
#ifndef PHOBOS_PROGRAM_DIALECT_H
#define PHOBOS_PROGRAM_DIALECT_H

#include "support/text.h"

enum {
    DIALECT_MARS,
    DIALECT_SPIM,
    DIALECT_MIPSY,
    DIALECT_COUNT
};

/* A set of dialects: the column by which a table's row says which of them have it. */
enum {
    IN_MARS = 1 << DIALECT_MARS,
    IN_SPIM = 1 << DIALECT_SPIM,
    IN_MIPSY = 1 << DIALECT_MIPSY,
    IN_ALL = IN_MARS | IN_SPIM | IN_MIPSY,
};

struct dialect {
    const char *name;  /* as the setting spells it */
    const char *title; /* as a sentence spells it */
    unsigned bit;      /* its member of a set of dialects */

    /* How source is written. */

    /* How a program runs. */
};

extern const struct dialect dialects[DIALECT_COUNT];

/* The dialect of that name, in any letter case, or NULL. */
const struct dialect *dialect_find(struct text name);

/* Whether it is one of `set`. */
static inline bool dialect_in(const struct dialect *dialect, unsigned set)
{
    return (dialect->bit & set) != 0;
}

#endif
