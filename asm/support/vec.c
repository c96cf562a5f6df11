#include "support/vec.h"

#include <stdint.h>
#include <string.h>

bool vec_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size)
{
    size_t most = SIZE_MAX / 2 / item_size;
    if (count > most || extra > most - count)
        return false;
    size_t wanted = *capacity < 4 ? 8 : *capacity * 2;
    if (wanted < count + extra || wanted > most)
        wanted = count + extra;

    void *storage;
    memcpy(&storage, items, sizeof storage);
    storage = realloc(storage, wanted * item_size);
    if (!storage)
        return false;
    memcpy(items, &storage, sizeof storage);
    *capacity = wanted;
    return true;
}
