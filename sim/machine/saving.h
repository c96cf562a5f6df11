/* `save` and `discard` for an observer whose state is plain bytes. */
#ifndef PHOBOS_MACHINE_SAVING_H
#define PHOBOS_MACHINE_SAVING_H

#include "machine/observer.h"

#include <stdlib.h>
#include <string.h>

static inline void *save_bytes(const void *state, size_t size, size_t *saved_size)
{
    void *copy = malloc(size);
    *saved_size = size;
    return copy ? memcpy(copy, state, size) : NULL;
}

static inline void discard_bytes(struct observer *self, void *saved)
{
    (void)self;
    free(saved);
}

#endif
