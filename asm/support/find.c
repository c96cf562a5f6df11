#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem, which takes linear time
#include "support/find.h"

size_t text_find(struct text text, struct text part)
{
    if (part.size == 0 || text.size == 0)
        return part.size == 0 ? 0 : NOT_FOUND;
    const char *found = memmem(text.data, text.size, part.data, part.size);
    return found ? (size_t)(found - text.data) : NOT_FOUND;
}
