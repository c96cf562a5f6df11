/* A set of guest addresses. It keeps a bit for each address in the blocks that it has touched, so
 * a change costs the same however many it holds. */
#ifndef PHOBOS_MACHINE_ADDRESS_SET_H
#define PHOBOS_MACHINE_ADDRESS_SET_H

#include "support/vec.h"

#include <stdint.h>

/* Zeroed, it is empty. */
struct address_set {
    size_t count;
    VEC(struct address_block *) blocks; /* ascending */
};

bool address_set_has(const struct address_set *set, uint32_t address);

/* Adds an address that is absent, or removes one that is there. False when out of memory. */
bool address_set_toggle(struct address_set *set, uint32_t address);

void address_set_free(struct address_set *set);

#endif
