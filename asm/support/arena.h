/* Memory for objects that die together. A zeroed arena is empty and ready. */
#ifndef PHOBOS_SUPPORT_ARENA_H
#define PHOBOS_SUPPORT_ARENA_H

#include "support/text.h"

struct arena {
    struct arena_block *blocks;
    char *next;
    size_t room;
    size_t total; /* bytes taken from the system, for callers that enforce a cap */
};

/* Returns zeroed memory aligned for any pointer, integer or double; NULL when out of memory. */
void *arena_alloc(struct arena *arena, size_t size);

/* Returns a copy of `text` with a NUL after it; NULL when out of memory. */
char *arena_copy(struct arena *arena, struct text text);

/* Frees everything, leaving the arena empty and ready. */
void arena_free(struct arena *arena);

#endif
