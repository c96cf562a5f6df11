/* Growable arrays of any type. A zeroed vector is empty and ready. The macros take a pointer to
 * the vector and may evaluate it more than once. */
#ifndef PHOBOS_SUPPORT_VEC_H
#define PHOBOS_SUPPORT_VEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised
#define VEC(type)               \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Loops with `item`, a pointer to `type`, at each element in turn. */
#define VEC_EACH(type, item, vec) \
    for (type *item = (vec)->items; item && item != (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Makes room for `extra` more elements. False when out of memory, with the vector unchanged. */
#define VEC_RESERVE(vec, extra)                   \
    ((vec)->capacity - (vec)->count >= (extra) || \
     vec_grow(&(vec)->items, &(vec)->capacity, (vec)->count, (extra), sizeof *(vec)->items))

/* Appends a value. False when out of memory, with the vector unchanged. */
#define VEC_PUSH(vec, ...) \
    (VEC_RESERVE(vec, 1) ? ((vec)->items[(vec)->count++] = (__VA_ARGS__), true) : false)

#define VEC_LAST(vec) (&(vec)->items[(vec)->count - 1])

/* Frees the elements' storage, leaving the vector empty and ready. */
#define VEC_FREE(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* The slow half of VEC_RESERVE. `items` is the address of the vector's pointer. */
bool vec_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size);

#endif
