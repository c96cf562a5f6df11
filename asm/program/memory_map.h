/* Where a program's memory is: MARS's three configurations, or one made for an ELF file. */
#ifndef PHOBOS_PROGRAM_MEMORY_MAP_H
#define PHOBOS_PROGRAM_MEMORY_MAP_H

#include "program/dialect.h"

#include <stdbool.h>
#include <stdint.h>

/* The addresses from `first` to `last`, both included. Both ends lie on word boundaries. */
struct range {
    uint32_t first, last;
};

static inline bool range_has(struct range range, uint32_t address)
{
    return address >= range.first && address <= range.last;
}

enum region {
    REGION_TEXT,
    REGION_DATA,  /* .extern, .data and the heap */
    REGION_STACK, /* in the compact maps, part of REGION_DATA */
    REGION_KERNEL_TEXT,
    REGION_KERNEL_DATA,
    REGION_MMIO,
    REGION_COUNT,
    REGION_NONE = REGION_COUNT,
};

/* User or kernel text. */
static inline bool region_is_text(enum region region)
{
    return region == REGION_TEXT || region == REGION_KERNEL_TEXT;
}

struct memory_map {
    const char *name; /* as MARS's mc option spells it */
    struct range regions[REGION_COUNT];
    uint32_t extern_base, data_base, heap_base;
    uint32_t gp, sp;
    uint32_t handler; /* the exception vector */
    bool compact;     /* every address fits in 16 bits, which shortens some pseudo-instructions */
};

enum {
    MAP_DEFAULT,
    MAP_COMPACT_DATA_AT_ZERO,
    MAP_COMPACT_TEXT_AT_ZERO,
    MAP_COUNT
};

extern const struct memory_map memory_maps[MAP_COUNT];

/* The map with exactly this name, or NULL. */
const struct memory_map *memory_map_find(const char *name);

/* Moves the default map's stack pointer and heap to where `dialect` has them. Any other map stays
 * as it is. */
void memory_map_adapt(struct memory_map *map, const struct dialect *dialect);

/* The first region that holds `address`, or REGION_NONE. */
enum region memory_map_region(const struct memory_map *map, uint32_t address);

/* Whether the `size` bytes from `address`, at least one, all lie in one region. */
bool memory_map_holds(const struct memory_map *map, uint32_t address, uint32_t size);

/* Makes text start at `base`, with as much room as by default unless something is in the way.
 * Returns NULL, or with the map unchanged what is wrong with `base`: "is not a multiple of 4". */
const char *memory_map_move_text(struct memory_map *map, uint32_t base);

#endif
