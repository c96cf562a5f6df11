#include "program/memory_map.h"

#include <string.h>

// clang-format off
const struct memory_map memory_maps[MAP_COUNT] = {
    [MAP_DEFAULT] = {
        .name = "Default",
        .regions = {
            [REGION_TEXT]        = {0x00400000, 0x007fffff},
            [REGION_DATA]        = {0x10000000, 0x103fffff},
            [REGION_STACK]       = {0x7fc00000, 0x7fffffff},
            [REGION_KERNEL_TEXT] = {0x80000000, 0x803fffff},
            [REGION_KERNEL_DATA] = {0x90000000, 0x903fffff},
            [REGION_MMIO]        = {0xffff0000, 0xffffffff},
        },
        .extern_base = 0x10000000, .data_base = 0x10010000, .heap_base = 0x10040000,
        .gp = 0x10008000, .sp = 0x7fffeffc, .handler = 0x80000180,
    },
    [MAP_COMPACT_DATA_AT_ZERO] = {
        .name = "CompactDataAtZero",
        .regions = {
            [REGION_TEXT]        = {0x3000, 0x3ffb},
            [REGION_DATA]        = {0x0000, 0x2fff},
            [REGION_STACK]       = {0x2000, 0x2fff},
            [REGION_KERNEL_TEXT] = {0x4000, 0x4ffb},
            [REGION_KERNEL_DATA] = {0x5000, 0x7eff},
            [REGION_MMIO]        = {0x7f00, 0x7fff},
        },
        .extern_base = 0x1000, .data_base = 0x0000, .heap_base = 0x2000,
        .gp = 0x1800, .sp = 0x2ffc, .handler = 0x4180, .compact = true,
    },
    [MAP_COMPACT_TEXT_AT_ZERO] = {
        .name = "CompactTextAtZero",
        .regions = {
            [REGION_TEXT]        = {0x0000, 0x0ffb},
            [REGION_DATA]        = {0x1000, 0x3fff},
            [REGION_STACK]       = {0x3000, 0x3fff},
            [REGION_KERNEL_TEXT] = {0x4000, 0x4ffb},
            [REGION_KERNEL_DATA] = {0x5000, 0x7eff},
            [REGION_MMIO]        = {0x7f00, 0x7fff},
        },
        .extern_base = 0x1000, .data_base = 0x2000, .heap_base = 0x3000,
        .gp = 0x1800, .sp = 0x3ffc, .handler = 0x4180, .compact = true,
    },
};
// clang-format on

const struct memory_map *memory_map_find(const char *name)
{
    for (int i = 0; i < MAP_COUNT; i++) {
        if (strcmp(memory_maps[i].name, name) == 0)
            return &memory_maps[i];
    }
    return NULL;
}

void memory_map_adapt(struct memory_map *map, const struct dialect *dialect)
{
    if (strcmp(map->name, memory_maps[MAP_DEFAULT].name) != 0)
        return;
    if (dialect->sp)
        map->sp = dialect->sp;
    if (dialect->heap_base)
        map->heap_base = dialect->heap_base;
}

enum region memory_map_region(const struct memory_map *map, uint32_t address)
{
    enum region region = 0;
    while (region < REGION_COUNT && !range_has(map->regions[region], address))
        region++;
    return region;
}

bool memory_map_holds(const struct memory_map *map, uint32_t address, uint32_t size)
{
    enum region region = memory_map_region(map, address);
    return region != REGION_NONE && size > 0 && size - 1 <= map->regions[region].last - address;
}

const char *memory_map_move_text(struct memory_map *map, uint32_t base)
{
    static const char *const clashes[REGION_COUNT + 1] = {
        [REGION_DATA] = "lies in the data",
        [REGION_STACK] = "lies in the stack",
        [REGION_KERNEL_TEXT] = "lies in the kernel's text",
        [REGION_KERNEL_DATA] = "lies in the kernel's data",
        [REGION_MMIO] = "lies among the devices",
    };
    const char *clash = clashes[memory_map_region(map, base)];
    if (clash || base % 4 != 0)
        return clash ? clash : "is not a multiple of 4";
    if (base == map->regions[REGION_TEXT].first)
        return NULL;

    struct range usual = memory_maps[MAP_DEFAULT].regions[REGION_TEXT];
    struct range text = {base, base | 0x0fffffff}; /* as far as j can reach */
    if (text.last - base > usual.last - usual.first)
        text.last = base + (usual.last - usual.first);
    for (enum region other = REGION_TEXT + 1; other < REGION_COUNT; other++) {
        if (range_has(text, map->regions[other].first))
            text.last = map->regions[other].first - 1;
    }
    map->regions[REGION_TEXT] = text;
    map->compact &= text.last <= INT16_MAX;
    return NULL;
}
