/* Searching text for other text, in linear time. */
#ifndef PHOBOS_SUPPORT_FIND_H
#define PHOBOS_SUPPORT_FIND_H

#include "support/text.h"

#include <stdint.h>

#define NOT_FOUND SIZE_MAX

/* The offset of the first `part` in `text`, or NOT_FOUND. */
size_t text_find(struct text text, struct text part);

static inline bool text_has(struct text text, const char *part)
{
    return text_find(text, text_of(part)) != NOT_FOUND;
}

#endif
