/* Numbers for objects, so that a file can refer to them. A zeroed numbering is empty and ready. */
#ifndef PHOBOS_FORMATS_ELF_NUMBERING_H
#define PHOBOS_FORMATS_ELF_NUMBERING_H

#include "support/arena.h"
#include "support/map.h"

struct numbering {
    struct map numbers;
    struct arena arena;
};

/* Gives a new object the next number, from 1. False when out of memory. */
bool numbering_add(struct numbering *numbering, const void *object);

/* An object's number, or 0 if it has none. */
uint32_t numbering_get(const struct numbering *numbering, const void *object);

void numbering_free(struct numbering *numbering);

#endif
