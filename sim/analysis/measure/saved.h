/* A measure's state as a snapshot holds it: one block of bytes that shares nothing, so its size is
 * all that it costs. `save` appends the parts to a buffer, and `restore` reads them in that order.
 */
#ifndef PHOBOS_ANALYSIS_MEASURE_SAVED_H
#define PHOBOS_ANALYSIS_MEASURE_SAVED_H

#include "machine/observer.h"
#include "support/buffer.h"

#include <stdlib.h>
#include <string.h>

/* Frees `parts`, and returns a copy with no spare room, or NULL when out of memory. */
static inline void *saved_finish(struct buffer *parts, size_t *size)
{
    *size = parts->size;
    void *saved = parts->failed ? NULL : malloc(*size);
    if (saved)
        memcpy(saved, parts->data, *size);
    buffer_free(parts);
    return saved;
}

/* Copies the next `size` bytes to `part`, and moves `*saved` past them. */
static inline void saved_read(const char **saved, void *part, size_t size)
{
    memcpy(part, *saved, size);
    *saved += size;
}

/* The `discard` of every measure. */
static inline void saved_discard(struct observer *self, void *saved)
{
    (void)self;
    free(saved);
}

#endif
