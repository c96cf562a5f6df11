#include "support/pool.h"

void *pool_array(struct pool *pool, size_t count, size_t item_size)
{
    void *items =
        count < SIZE_MAX / item_size ? arena_alloc(&pool->arena, count * item_size) : NULL;
    pool->failed |= !items;
    return items;
}

void *pool_copy(struct pool *pool, const void *items, size_t count, size_t item_size)
{
    void *copy = pool_array(pool, count, item_size);
    if (copy && count > 0)
        memcpy(copy, items, count * item_size);
    return copy;
}

struct text pool_text(struct pool *pool, struct text text)
{
    if (text.size == 0)
        return text_of("");
    const char *copy = arena_copy(&pool->arena, text);
    pool->failed |= !copy;
    return copy ? (struct text){copy, text.size} : text_of("");
}

const char *pool_string(struct pool *pool, struct text text)
{
    return pool_text(pool, text).data;
}

const char *pool_printf(struct pool *pool, const char *format, ...)
{
    struct buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    return pool_take(pool, &text).data;
}

struct text pool_take(struct pool *pool, struct buffer *buffer)
{
    pool->failed |= buffer->failed;
    struct text copy = pool_text(pool, buffer_text(buffer));
    buffer_free(buffer);
    return copy;
}

void pool_free(struct pool *pool)
{
    arena_free(&pool->arena);
    pool->failed = false;
}
