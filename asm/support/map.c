#include "support/map.h"

#include <stdlib.h>

struct map_slot {
    struct text key;
    void *value;
    size_t hash;
};

static size_t hash_of(const struct map *map, struct text key)
{
    uint64_t hash = map->seed;
    for (size_t i = 0; i < key.size; i++)
        hash = (hash ^ (unsigned char)key.data[i]) * 0x9e3779b97f4a7c15U;
    return (size_t)(hash ^ hash >> 32);
}

/* Returns the slot that holds `key`, or the empty one where it belongs. */
static struct map_slot *find(const struct map *map, struct text key, size_t hash)
{
    for (size_t i = hash;; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->value || (slot->hash == hash && text_equal(slot->key, key)))
            return slot;
    }
}

static bool grow(struct map *map)
{
    struct map old = *map;
    size_t capacity = old.capacity ? old.capacity * 2 : 16;
    struct map_slot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    map->slots = slots;
    map->capacity = capacity;
    /* An address differs from run to run, so a source file cannot be written to collide. */
    if (!old.slots)
        map->seed = (uintptr_t)slots;
    for (size_t i = 0; old.slots && i < old.capacity; i++) {
        if (old.slots[i].value)
            *find(map, old.slots[i].key, old.slots[i].hash) = old.slots[i];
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
    if (map->count >= map->capacity / 2 && !grow(map))
        return false;
    size_t hash = hash_of(map, key);
    struct map_slot *slot = find(map, key, hash);
    map->count += !slot->value;
    *slot = (struct map_slot){key, value, hash};
    return true;
}

void map_free(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
