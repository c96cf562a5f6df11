/* A hash table from text to pointers. A zeroed map is empty and ready. Keys, under 4 GiB, are
 * borrowed and must outlive the map. */
#ifndef PHOBOS_SUPPORT_MAP_H
#define PHOBOS_SUPPORT_MAP_H

#include "support/text.h"

#include <stdint.h>

struct map {
    struct map_slot *slots;
    size_t count, capacity;
    uint64_t seed;
};

/* Returns the value of `key`, or NULL. */
void *map_get(const struct map *map, struct text key);

/* Sets or replaces the value of `key`; `value` is not NULL. False when out of memory. */
bool map_put(struct map *map, struct text key, void *value);

/* Makes room for `count` keys in all, so that adding them moves nothing. False when out of memory.
 */
bool map_reserve(struct map *map, size_t count);

/* Frees the table, leaving the map empty and ready. */
void map_free(struct map *map);

#endif
