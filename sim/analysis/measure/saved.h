/* A measure's state as a snapshot holds it: one block of bytes that shares nothing, so its size is
 * all that it costs. `save` appends the parts to a buffer, and `restore` reads them in that order.
 */
#ifndef PHOBOS_ANALYSIS_MEASURE_SAVED_H
#define PHOBOS_ANALYSIS_MEASURE_SAVED_H

#include "machine/saving.h"
#include "support/buffer.h"

/* Frees `parts`, and returns a copy with no spare room, or NULL when out of memory. */
static inline void *saved_finish(struct buffer *parts, size_t *size)
{
    void *saved = parts->failed ? NULL : save_bytes(parts->data, parts->size, size);
    buffer_free(parts);
    return saved;
}

/* Copies the next `size` bytes to `part`, and moves `*saved` past them. */
static inline void saved_read(const char **saved, void *part, size_t size)
{
    memcpy(part, *saved, size);
    *saved += size;
}

#endif
