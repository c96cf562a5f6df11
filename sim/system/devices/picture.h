/* A grid of colours. */
#ifndef PHOBOS_SYSTEM_DEVICES_PICTURE_H
#define PHOBOS_SYSTEM_DEVICES_PICTURE_H

#include "support/buffer.h"
#include "support/vec.h"

#include <stdint.h>

/* In a picture of what is expected, a unit that may be any colour. It is spelt as '?'. */
#define ANY_COLOUR UINT32_MAX

/* Zeroed, it is empty and ready. */
struct picture {
    uint32_t width, height;
    VEC(uint32_t) colours; /* 0xRRGGBB, row by row */
};

static inline uint32_t picture_at(const struct picture *picture, uint32_t x, uint32_t y)
{
    return picture->colours.items[(size_t)y * picture->width + x];
}

/* Makes it black and of this size. False when out of memory, and then it is empty. */
bool picture_reset(struct picture *picture, uint32_t width, uint32_t height);
void picture_free(struct picture *picture);

bool picture_is_black(const struct picture *picture);
bool picture_equal(const struct picture *a, const struct picture *b);

/* Makes `to` the picture `from` at another size. Each colour is the mean of the area that it stands
 * for, so a thin line fades but never vanishes. False when out of memory. */
bool picture_scale(struct picture *to, const struct picture *from, uint32_t width, uint32_t height);

/* Appends pictures of one size side by side, as lines of text: a dot for black and a letter for
 * each other colour, then what the letters stand for. Of large ones it takes a sample. */
void picture_spell(struct buffer *out, const struct picture pictures[], size_t count);

#endif
