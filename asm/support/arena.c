#include "support/arena.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    ALIGNMENT = 8,
    SMALLEST_BLOCK = 4096,
    LARGEST_BLOCK = 1 << 20,
};

struct arena_block {
    struct arena_block *previous;
    _Alignas(ALIGNMENT) char bytes[];
};

static char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->total += size;
    return block->bytes;
}

static char *take(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->room || !arena->next) {
        size_t block_size = arena->total < LARGEST_BLOCK ? arena->total : LARGEST_BLOCK;
        block_size += SMALLEST_BLOCK;
        if (size > block_size / 4)
            return add_block(arena, size);
        char *bytes = add_block(arena, block_size);
        if (!bytes)
            return NULL;
        arena->next = bytes;
        arena->room = block_size;
    }
    arena->next += size;
    arena->room -= size;
    return arena->next - size;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    char *bytes = take(arena, size);
    return bytes ? memset(bytes, 0, size) : NULL;
}

char *arena_copy(struct arena *arena, struct text text)
{
    char *copy = take(arena, text.size + 1);
    if (!copy)
        return NULL;
    if (text.size > 0)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *previous = arena->blocks->previous;
        free(arena->blocks);
        arena->blocks = previous;
    }
    *arena = (struct arena){0};
}
