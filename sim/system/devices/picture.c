#include "system/devices/picture.h"

#include <string.h>

enum {
    MOST_SPELT = 128, /* columns or rows */
    LETTERS = 26,
    LETTERS_IN_LINE = 7,
};

bool picture_reset(struct picture *picture, uint32_t width, uint32_t height)
{
    size_t count = (size_t)width * height;
    picture->width = picture->height = 0;
    picture->colours.count = 0;
    if (!VEC_RESERVE(&picture->colours, count))
        return false;
    if (count > 0)
        memset(picture->colours.items, 0, count * sizeof(uint32_t));
    picture->width = width;
    picture->height = height;
    picture->colours.count = count;
    return true;
}

void picture_free(struct picture *picture)
{
    VEC_FREE(&picture->colours);
    picture->width = picture->height = 0;
}

bool picture_is_black(const struct picture *picture)
{
    VEC_EACH(const uint32_t, colour, &picture->colours) {
        if (*colour)
            return false;
    }
    return true;
}

bool picture_equal(const struct picture *a, const struct picture *b)
{
    size_t size = a->colours.count * sizeof(uint32_t);
    return a->width == b->width && a->height == b->height &&
           (size == 0 || memcmp(a->colours.items, b->colours.items, size) == 0);
}

/* Along one side of a picture being scaled from `from` cells to `to`, measure in `from * to` parts.
 * An old cell is then `to` parts long, and a new one is this stretch. */
struct stretch {
    uint32_t start, end;
};

static uint32_t overlap(struct stretch stretch, uint32_t old_cell, uint32_t to)
{
    uint32_t start = old_cell * to, end = start + to;
    return (end < stretch.end ? end : stretch.end) -
           (start > stretch.start ? start : stretch.start);
}

static uint32_t mean_colour(const struct picture *to, const struct picture *from, uint32_t column,
                            uint32_t row)
{
    struct stretch across = {column * from->width, (column + 1) * from->width};
    struct stretch down = {row * from->height, (row + 1) * from->height};
    uint64_t red = 0, green = 0, blue = 0;
    for (uint32_t y = down.start / to->height; y * to->height < down.end; y++) {
        for (uint32_t x = across.start / to->width; x * to->width < across.end; x++) {
            uint64_t area = (uint64_t)overlap(down, y, to->height) * overlap(across, x, to->width);
            uint32_t colour = picture_at(from, x, y);
            red += area * (colour >> 16);
            green += area * (colour >> 8 & 0xff);
            blue += area * (colour & 0xff);
        }
    }
    uint64_t whole = (uint64_t)from->width * from->height;
    return whole ? (uint32_t)(red / whole << 16 | green / whole << 8 | blue / whole) : 0;
}

bool picture_scale(struct picture *to, const struct picture *from, uint32_t width, uint32_t height)
{
    if (!picture_reset(to, width, height))
        return false;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++)
            to->colours.items[(size_t)y * width + x] = mean_colour(to, from, x, y);
    }
    return true;
}

struct alphabet {
    uint32_t colours[LETTERS];
    int count;
};

static char letter_for(struct alphabet *alphabet, uint32_t colour)
{
    if (colour == 0)
        return '.';
    if (colour == ANY_COLOUR)
        return '?';
    int index = 0;
    while (index < alphabet->count && alphabet->colours[index] != colour)
        index++;
    if (index == LETTERS)
        return '*';
    alphabet->colours[index] = colour;
    alphabet->count += index == alphabet->count;
    return (char)('a' + index);
}

void picture_spell(struct buffer *out, const struct picture pictures[], size_t count)
{
    const struct picture *picture = pictures;
    uint32_t longer = picture->width > picture->height ? picture->width : picture->height;
    uint32_t stride = (longer + MOST_SPELT - 1) / MOST_SPELT;
    if (stride > 1)
        buffer_printf(out, "One column and row in %u:\n", stride);
    struct alphabet alphabet = {0};
    for (uint32_t y = 0; y < picture->height; y += stride) {
        for (size_t i = 0; i < count; i++) {
            for (uint32_t x = 0; x < picture->width; x += stride)
                buffer_add_char(out, letter_for(&alphabet, picture_at(&pictures[i], x, y)));
            buffer_add_string(out, i + 1 < count ? "   " : "\n");
        }
    }
    for (int i = 0; i < alphabet.count; i++) {
        bool ends_line = i + 1 == alphabet.count || (i + 1) % LETTERS_IN_LINE == 0;
        buffer_printf(out, "%c #%06x%s", 'a' + i, alphabet.colours[i], ends_line ? "\n" : "  ");
    }
}
