/* Numbers hashes from 0, in the order in which they are first met. A class has millions, so unlike
 * a map this takes only some sixteen bytes for each. Zeroed, it is empty. */
#ifndef PHOBOS_JUDGE_SIMILARITY_HASH_INDEX_H
#define PHOBOS_JUDGE_SIMILARITY_HASH_INDEX_H

#include "judge/similarity/marks.h"

struct hash_index {
    VEC(uint64_t) hashes; /* by number */
    uint32_t *slots;      /* one more than a number, or 0 */
    size_t slot_count;
};

/* The number of a hash, which gets the next one if it is new. NO_INDEX when out of memory. */
uint32_t hash_index_add(struct hash_index *index, uint64_t hash);

/* NO_INDEX if it has none. */
uint32_t hash_index_find(const struct hash_index *index, uint64_t hash);

void hash_index_free(struct hash_index *index);

#endif
