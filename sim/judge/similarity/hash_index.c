#include "judge/similarity/hash_index.h"

enum {
    FEWEST_SLOTS = 1024,
    MOST_SLOTS = 1 << 30,
};

/* The table's address is mixed in, so that a submission cannot be made to crowd one place. */
static uint32_t *find_slot(const struct hash_index *index, uint64_t hash)
{
    size_t mask = index->slot_count - 1;
    size_t at = (size_t)hash_mix(hash, (uintptr_t)index->slots) & mask;
    while (index->slots[at] && index->hashes.items[index->slots[at] - 1] != hash)
        at = (at + 1) & mask;
    return &index->slots[at];
}

static bool grow(struct hash_index *index)
{
    size_t count = index->slot_count ? 2 * index->slot_count : FEWEST_SLOTS;
    uint32_t *slots = count < MOST_SLOTS ? calloc(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(index->slots);
    index->slots = slots;
    index->slot_count = count;
    for (uint32_t i = 0; i < index->hashes.count; i++)
        *find_slot(index, index->hashes.items[i]) = i + 1;
    return true;
}

uint32_t hash_index_add(struct hash_index *index, uint64_t hash)
{
    if (index->hashes.count >= index->slot_count / 2 && !grow(index))
        return NO_INDEX;
    uint32_t *slot = find_slot(index, hash);
    if (!*slot && VEC_PUSH(&index->hashes, hash))
        *slot = (uint32_t)index->hashes.count;
    return *slot ? *slot - 1 : NO_INDEX;
}

uint32_t hash_index_find(const struct hash_index *index, uint64_t hash)
{
    uint32_t slot = index->slots ? *find_slot(index, hash) : 0;
    return slot ? slot - 1 : NO_INDEX;
}

void hash_index_free(struct hash_index *index)
{
    VEC_FREE(&index->hashes);
    free(index->slots);
    *index = (struct hash_index){0};
}
