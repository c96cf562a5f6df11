/* Translating a unit. */
#ifndef PHOBOS_MACHINE_JIT_TRANSLATE_H
#define PHOBOS_MACHINE_JIT_TRANSLATE_H

#include "machine/jit/unit.h"

/* Compiled code asks whether it has steps left when it jumps back, leaves its unit, or goes from
 * one stretch of text to another. So it runs no more than MOST_OVERRUN after the last. */
enum {
    STRETCH_WORDS = 64,
    MOST_OVERRUN = STRETCH_WORDS + 1, /* with a delay slot */
};

/* What compiled code takes to stay as it is. */
struct assumptions {
    bool calls_kept;

    /* Parts of the data and of the stack that can be read with no more ado. Each has a power of two
     * for its size, or else is zeroed. */
    struct range plain_data, plain_stack;
};

/* What all units of a machine share. */
struct convention {
    struct assumptions assumed;
    struct holding home;
    const uint8_t **entries; /* for each word of text */
};

/* Emits the code of a unit that has items, and gives each label its entry. */
void translate(struct emitter *e, struct jit_unit *unit, const struct convention *convention);

#endif
