#include "judge/handout/screen_text.h"

#include <inttypes.h>

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

enum {
    LETTER_COUNT = sizeof letters - 1
};

/* A rectangle within a patch, and the colours that have a letter. */
struct drawing {
    const struct screen_patch *patch;
    uint32_t left, top;
    struct extent size;
    uint32_t colours[LETTER_COUNT];
    size_t colour_count;
};

/* The letter for a unit of the drawing, or 0 if the letters have run out. */
static char letter_at(struct drawing *drawing, uint32_t x, uint32_t y)
{
    const struct screen_patch *patch = drawing->patch;
    uint32_t colour =
        patch->colours[(size_t)(drawing->top + y) * patch->size.width + drawing->left + x];
    if (colour == 0)
        return '.';
    if (colour == ANY_COLOUR)
        return '?';
    size_t index = 0;
    while (index < drawing->colour_count && drawing->colours[index] != colour)
        index++;
    if (index == drawing->colour_count && index < LETTER_COUNT)
        drawing->colours[drawing->colour_count++] = colour;
    return letters[index];
}

/* False, appending nothing, if it has too many colours. */
static bool add_drawing(struct buffer *out, struct drawing drawing)
{
    size_t start = out->size;
    buffer_printf(out, "- at: [%" PRIu32 ", %" PRIu32 "]\n  rows: |\n",
                  drawing.patch->column + drawing.left, drawing.patch->row + drawing.top);
    for (uint32_t y = 0; y < drawing.size.height; y++) {
        buffer_add_string(out, "    ");
        for (uint32_t x = 0; x < drawing.size.width; x++) {
            char letter = letter_at(&drawing, x, y);
            if (!letter) {
                buffer_truncate(out, start);
                return false;
            }
            buffer_add_char(out, letter);
        }
        buffer_add_char(out, '\n');
    }
    buffer_add_string(out, "  colours: {");
    for (size_t i = 0; i < drawing.colour_count; i++)
        buffer_printf(out, "%c: 0x%06" PRIx32 ", ", letters[i], drawing.colours[i]);
    buffer_add_string(out, "}\n");
    return true;
}

/* A picture with many colours is halved until each piece has few enough. */
static void add_pieces(struct buffer *out, struct drawing whole)
{
    if (add_drawing(out, whole))
        return;
    struct drawing first = whole, second = whole;
    if (whole.size.height > 1) {
        first.size.height /= 2;
        second.top += first.size.height;
        second.size.height -= first.size.height;
    } else {
        first.size.width /= 2;
        second.left += first.size.width;
        second.size.width -= first.size.width;
    }
    add_pieces(out, first);
    add_pieces(out, second);
}

static void add_patch(struct buffer *out, const struct screen_patch *patch)
{
    if (patch->colours) {
        add_pieces(out, (struct drawing){patch, .size = patch->size});
        return;
    }
    buffer_printf(out, "- colour: 0x%06" PRIx32 "\n", patch->colour);
    if (patch->size.width > 0)
        buffer_printf(out, "  at: [%" PRIu32 ", %" PRIu32 "]\n  size: %" PRIu32 "x%" PRIu32 "\n",
                      patch->column, patch->row, patch->size.width, patch->size.height);
}

void screen_text_add(struct buffer *out, const struct test *test)
{
    const struct bitmap_settings *bitmap = &test->settings.bitmap;
    buffer_printf(out,
                  "bitmap: {size: %" PRIu32 "x%" PRIu32 ", unit: %" PRIu32 "x%" PRIu32
                  ", base: 0x%08" PRIx32 "}\nscreen:\n",
                  bitmap->display.width, bitmap->display.height, bitmap->unit.width,
                  bitmap->unit.height, bitmap->base);
    VEC_EACH(const struct screen_patch, patch, &test->screen.patches)
        add_patch(out, patch);
}
