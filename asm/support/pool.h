/* An arena that remembers running out of memory, so that whoever builds a record of many strings
 * checks once, at the end. A zeroed pool is empty and ready. */
#ifndef PHOBOS_SUPPORT_POOL_H
#define PHOBOS_SUPPORT_POOL_H

#include "support/arena.h"
#include "support/buffer.h"

struct pool {
    struct arena arena;
    bool failed;
};

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised
/* An array in a pool. VEC_EACH walks it. */
#define LIST(type)    \
    struct {          \
        type *items;  \
        size_t count; \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* Zeroed room for `count` items; NULL when out of memory. */
void *pool_array(struct pool *pool, size_t count, size_t item_size);

/* A copy of `count` items; NULL when out of memory. */
void *pool_copy(struct pool *pool, const void *items, size_t count, size_t item_size);

/* These give copies that end in a NUL. When out of memory the copies are empty. */
struct text pool_text(struct pool *pool, struct text text);
const char *pool_string(struct pool *pool, struct text text);
const char *pool_printf(struct pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);

/* Moves the contents of `buffer` into the pool, and frees it. */
struct text pool_take(struct pool *pool, struct buffer *buffer);

/* Likewise moves the items of a VEC into a LIST, which is empty when out of memory. */
#define POOL_TAKE_LIST(pool, list, vec)                                                 \
    ((list)->items = pool_copy(pool, (vec)->items, (vec)->count, sizeof *(vec)->items), \
     (list)->count = (list)->items ? (vec)->count : 0, VEC_FREE(vec))

void pool_free(struct pool *pool);

#endif
