#include "support/map.h"

#include <stdlib.h>

struct map_slot {
    const char *key;
    void *value;
    uint32_t key_size, hash;
};

static struct text key_of(const struct map_slot *slot)
{
    return (struct text){slot->key, slot->key_size};
}

static uint32_t hash_of(const struct map *map, struct text key)
{
    uint64_t hash = map->seed;
    for (size_t i = 0; i < key.size; i++)
        hash = (hash ^ (unsigned char)key.data[i]) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash >> 32);
}

/* Returns the slot that holds `key`, or the empty one where it belongs. */
static struct map_slot *find(const struct map *map, struct text key, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->value || (slot->hash == hash && text_equal(key_of(slot), key)))
            return slot;
    }
}

bool map_reserve(struct map *map, size_t count)
{
    if (count <= map->capacity / 4 * 3)
        return true;
    struct map old = *map;
    size_t capacity = 16;
    while (capacity / 4 * 3 < count)
        capacity *= 2;
    struct map_slot *slots = malloc(capacity * sizeof *slots);
    if (!slots)
        return false;
    /* With calloc, a fresh page would fault when it is probed and again when it is filled. */
    for (size_t i = 0; i < capacity; i++)
        slots[i].value = NULL;
    map->slots = slots;
    map->capacity = capacity;
    /* An address differs from run to run, so a source file cannot be written to collide. */
    if (!old.slots)
        map->seed = (uintptr_t)slots;
    for (size_t i = 0; old.slots && i < old.capacity; i++) {
        if (old.slots[i].value)
            *find(map, key_of(&old.slots[i]), old.slots[i].hash) = old.slots[i];
    }
    free(old.slots);
    return true;
}

void *map_get(const struct map *map, struct text key)
{
    return map->count ? find(map, key, hash_of(map, key))->value : NULL;
}

bool map_put(struct map *map, struct text key, void *value)
{
    if (!map_reserve(map, map->count + 1))
        return false;
    uint32_t hash = hash_of(map, key);
    struct map_slot *slot = find(map, key, hash);
    map->count += !slot->value;
    *slot = (struct map_slot){key.data, value, (uint32_t)key.size, hash};
    return true;
}

void map_free(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
