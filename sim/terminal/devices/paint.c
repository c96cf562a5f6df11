#include "terminal/devices/paint.h"

enum {
    NO_COLOUR = 1 << 24, /* the terminal's own, below a picture of odd height */
    FOREGROUND = 38,
    BACKGROUND = 48,
};

struct extent paint_exact_size(const struct bitmap_settings *settings)
{
    struct extent unit = settings->unit, grid = bitmap_grid(settings);
    uint32_t dot = unit.width < unit.height ? unit.width : unit.height;
    return (struct extent){grid.width * unit.width / dot, grid.height * unit.height / dot};
}

static uint32_t at_least_one(int64_t value)
{
    return value < 1 ? 1 : (uint32_t)value;
}

struct extent paint_fit(struct extent exact, int columns, int rows)
{
    struct extent room = {at_least_one(columns), at_least_one(rows) * 2};
    uint32_t across = room.width / exact.width, down = room.height / exact.height;
    uint32_t times = across < down ? across : down;
    if (times > 0)
        return (struct extent){exact.width * times, exact.height * times};
    if (room.width * exact.height < room.height * exact.width)
        return (struct extent){room.width, at_least_one(exact.height * room.width / exact.width)};
    return (struct extent){at_least_one(exact.width * room.height / exact.height), room.height};
}

/* The palette has a cube of six levels of red, green and blue from 16, and 24 greys from 232. */
int paint_palette_index(uint32_t colour)
{
    int parts[] = {(int)(colour >> 16), (int)(colour >> 8 & 0xff), (int)(colour & 0xff)};
    int grey = ((parts[0] + parts[1] + parts[2]) / 3 - 3) / 10;
    grey = grey > 23 ? 23 : grey;
    int cube = 0, cube_error = 0, grey_error = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        int level = parts[i] < 48 ? 0 : parts[i] < 115 ? 1 : (parts[i] - 35) / 40;
        int off_cube = parts[i] - (level ? 55 + 40 * level : 0);
        int off_grey = parts[i] - (8 + 10 * grey);
        cube = cube * 6 + level;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}

/* The colours that the terminal is set to, so that only changes are sent. */
struct brush {
    struct buffer *out;
    bool true_colour;
    uint32_t foreground, background;
};

static struct brush brush_make(struct buffer *out)
{
    const char *kind = getenv("COLORTERM");
    bool true_colour = kind && (strcmp(kind, "truecolor") == 0 || strcmp(kind, "24bit") == 0);
    return (struct brush){out, true_colour, NO_COLOUR, NO_COLOUR};
}

static void brush_set(struct brush *brush, int layer, uint32_t colour)
{
    uint32_t *current = layer == FOREGROUND ? &brush->foreground : &brush->background;
    if (*current == colour)
        return;
    *current = colour;
    if (colour == NO_COLOUR)
        buffer_printf(brush->out, "\033[%dm", layer + 1);
    else if (brush->true_colour)
        buffer_printf(brush->out, "\033[%d;2;%u;%u;%um", layer, colour >> 16, colour >> 8 & 0xff,
                      colour & 0xff);
    else
        buffer_printf(brush->out, "\033[%d;5;%dm", layer, paint_palette_index(colour));
}

static void brush_lift(struct brush *brush)
{
    brush_set(brush, FOREGROUND, NO_COLOUR);
    brush_set(brush, BACKGROUND, NO_COLOUR);
}

static uint32_t dot_at(const struct picture *picture, uint32_t x, uint32_t y)
{
    return y < picture->height ? picture_at(picture, x, y) : NO_COLOUR;
}

static void paint_cell(struct brush *brush, const struct picture *picture, uint32_t x, uint32_t y)
{
    uint32_t upper = dot_at(picture, x, y), lower = dot_at(picture, x, y + 1);
    brush_set(brush, BACKGROUND, lower);
    if (upper != lower)
        brush_set(brush, FOREGROUND, upper);
    buffer_add_string(brush->out, upper == lower ? " " : "▀");
}

void paint_changes(struct buffer *out, const struct picture *picture, const struct picture *before)
{
    struct brush brush = brush_make(out);
    bool comparable = picture->width == before->width && picture->height == before->height;
    for (uint32_t y = 0; y < picture->height; y += 2) {
        bool cursor_here = false;
        for (uint32_t x = 0; x < picture->width; x++) {
            bool same = comparable && dot_at(picture, x, y) == dot_at(before, x, y) &&
                        dot_at(picture, x, y + 1) == dot_at(before, x, y + 1);
            if (!same && !cursor_here)
                buffer_printf(out, "\033[%u;%uH", y / 2 + 1, x + 1);
            if (!same)
                paint_cell(&brush, picture, x, y);
            cursor_here = !same;
        }
    }
    brush_lift(&brush);
}

void paint_lines(struct buffer *out, const struct bitmap *bitmap, int columns, int rows)
{
    struct picture units = {0}, dots = {0};
    struct extent size = paint_fit(paint_exact_size(&bitmap->settings), columns, rows);
    if (!bitmap_read(bitmap, &units) || !picture_scale(&dots, &units, size.width, size.height))
        out->failed = true;
    struct brush brush = brush_make(out);
    for (uint32_t y = 0; y < dots.height; y += 2) {
        for (uint32_t x = 0; x < dots.width; x++)
            paint_cell(&brush, &dots, x, y);
        brush_lift(&brush);
        buffer_add_char(out, '\n');
    }
    picture_free(&units);
    picture_free(&dots);
}
