#include "formats/elf/numbering.h"

struct numbered {
    const void *object;
    uint32_t number;
};

static struct text key_of(const void *const *object)
{
    return (struct text){(const char *)object, sizeof *object};
}

bool numbering_add(struct numbering *numbering, const void *object)
{
    struct numbered *entry = arena_alloc(&numbering->arena, sizeof *entry);
    if (!entry)
        return false;
    *entry = (struct numbered){object, (uint32_t)numbering->numbers.count + 1};
    return map_put(&numbering->numbers, key_of(&entry->object), entry);
}

uint32_t numbering_get(const struct numbering *numbering, const void *object)
{
    const struct numbered *entry = map_get(&numbering->numbers, key_of(&object));
    return entry ? entry->number : 0;
}

void numbering_free(struct numbering *numbering)
{
    map_free(&numbering->numbers);
    arena_free(&numbering->arena);
}
