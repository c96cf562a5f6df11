#include "machine/address_set.h"

#include "support/search.h"

#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16
};

struct address_block {
    uint32_t number;
    uint8_t bits[BLOCK_BYTES / 8];
};

/* The block of `address`, or NULL. `*index` is where it is or belongs. */
static struct address_block *find_block(const struct address_set *set, uint32_t address,
                                        size_t *index)
{
    uint32_t number = address / BLOCK_BYTES;
    size_t low;
    SEARCH_SORTED(low, set->blocks.count, set->blocks.items[probe]->number < number);
    *index = low;
    bool found = low < set->blocks.count && set->blocks.items[low]->number == number;
    return found ? set->blocks.items[low] : NULL;
}

static bool block_has(const struct address_block *block, uint32_t address)
{
    return block && block->bits[address % BLOCK_BYTES / 8] >> address % 8 & 1;
}

bool address_set_has(const struct address_set *set, uint32_t address)
{
    size_t index;
    return block_has(find_block(set, address, &index), address);
}

bool address_set_toggle(struct address_set *set, uint32_t address)
{
    size_t index;
    struct address_block *block = find_block(set, address, &index);
    if (!block) {
        if (!VEC_RESERVE(&set->blocks, 1) || !(block = calloc(1, sizeof *block)))
            return false;
        block->number = address / BLOCK_BYTES;
        struct address_block **at = set->blocks.items + index;
        memmove(at + 1, at, (set->blocks.count++ - index) * sizeof(struct address_block *));
        *at = block;
    }
    set->count = block_has(block, address) ? set->count - 1 : set->count + 1;
    block->bits[address % BLOCK_BYTES / 8] ^= (uint8_t)(1 << address % 8);
    return true;
}

void address_set_free(struct address_set *set)
{
    VEC_EACH(struct address_block *, block, &set->blocks)
        free(*block);
    VEC_FREE(&set->blocks);
    set->count = 0;
}
