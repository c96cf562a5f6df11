/* The keys that a test presses, and the screen that it expects. */
#include "grade/assignment/parts.h"
#include "system/devices/key_script.h"

enum {
    MOST_COORDINATE = 4096,
    MOST_COLOUR = 0xffffff,
};

static void read_extent(struct reading *reading, const struct node *node, struct extent *extent)
{
    if (node && !extent_parse(node->text, extent))
        reject(reading, node, "a size is written as 256x128, or as 8 for a square");
}

void read_bitmap(struct reading *reading, const struct node *map, struct bitmap_settings *bitmap)
{
    if (!map || !check_keys(reading, map, "a bitmap", "size unit base"))
        return;
    read_extent(reading, field(map, "size"), &bitmap->display);
    read_extent(reading, field(map, "unit"), &bitmap->unit);
    const struct node *base = field(map, "base");
    if (base && !bitmap_base_parse(base->text, &bitmap->base))
        reject(reading, base,
               "a base is an address such as 0x10008000, or gp, global, static, heap or mmio");
    bitmap->has_base |= base != NULL;
}

/* As 0xff0000 or "#ff0000". */
static void read_colour(struct reading *reading, const struct node *node, uint32_t *colour)
{
    struct text text = node->text;
    if (text.size == sizeof "#rrggbb" - 1 && text.data[0] == '#')
        text = text_of(pool_printf(reading->pool, "0x%s", text.data + 1));
    int64_t value;
    if (parse_integer(text, &value) && value >= 0 && value <= MOST_COLOUR)
        *colour = (uint32_t)value;
    else
        reject(reading, node, "a colour is written as 0xff8000, or in quotes as \"#ff8000\"");
}

static void read_corner(struct reading *reading, const struct node *node, struct patch *patch)
{
    int64_t column = 0, row = 0;
    if (node->kind != NODE_LIST || node->count != 2) {
        reject(reading, node, "'at' is a column and a row of units, counted from 0, as in [3, 4]");
        return;
    }
    read_integer(reading, node->items[0], 0, MOST_COORDINATE, &column);
    read_integer(reading, node->items[1], 0, MOST_COORDINATE, &row);
    patch->column = (uint32_t)column;
    patch->row = (uint32_t)row;
}

static uint32_t colour_of_letter(struct reading *reading, const struct node *rows,
                                 const struct node *legend, char letter)
{
    const struct node *named = node_get(legend, (char[]){letter, '\0'});
    uint32_t colour = letter == '?' ? ANY_COLOUR : 0;
    if (named)
        read_colour(reading, named, &colour);
    else if (letter != '.' && letter != '?')
        reject(reading, rows, "'colours' does not say what '%c' is", letter > ' ' ? letter : ' ');
    return colour;
}

/* A drawing in letters, with a row of units on each line. */
static void read_rows(struct reading *reading, const struct node *rows, const struct node *legend,
                      struct patch *patch)
{
    struct text text = {0};
    read_text(reading, rows, true, &text);
    uint32_t *colours = reserve(reading, rows, text.size + 1, sizeof *colours);
    patch->colours = colours;
    patch->size = (struct extent){0};
    for (text = text_trim(text); text.size > 0 && fine(reading); patch->size.height++) {
        struct text line = text_trim(text_split(&text, '\n'));
        if (patch->size.height > 0 && line.size != patch->size.width)
            reject(reading, rows, "row %u is not as long as the first", patch->size.height + 1);
        patch->size.width = (uint32_t)line.size;
        for (size_t i = 0; i < line.size && fine(reading); i++)
            *colours++ = colour_of_letter(reading, rows, legend, line.data[i]);
    }
    if (patch->size.height == 0)
        reject(reading, rows, "there are no rows");
}

/* Either spelling will do. */
static const struct node *either(const struct node *map, const char *key, const char *other)
{
    return field(map, key) ? field(map, key) : field(map, other);
}

static void read_patch(struct reading *reading, const struct node *node, struct patch *patch)
{
    patch->from_reference = asks_reference(reading, node);
    if (patch->from_reference || !check_keys(reading, node, "a part of the screen",
                                             "at size colour color rows colours colors"))
        return;
    const struct node *colour = either(node, "colour", "color"), *rows = field(node, "rows");
    if (field(node, "at")) {
        read_corner(reading, field(node, "at"), patch);
        patch->size = (struct extent){1, 1};
    }
    read_extent(reading, field(node, "size"), &patch->size);
    if (!colour == !rows || (rows && field(node, "size")))
        reject(reading, node, "give a 'colour', with or without a 'size', or else 'rows'");
    else if (rows)
        read_rows(reading, rows, either(node, "colours", "colors"), patch);
    else if (asks_reference(reading, colour))
        patch->from_reference = true;
    else
        read_colour(reading, colour, &patch->colour);
}

void read_devices(struct reading *reading, const struct node *node, struct test *test)
{
    const struct node *keys = field(node, "keys"), *screen = field(node, "screen");
    struct buffer problem = {0};
    test->has_keys = keys != NULL;
    read_text(reading, keys, true, &test->keys);
    if (!key_script_check(test->keys, &problem))
        reject(reading, keys, "%s", buffer_string(&problem));
    buffer_free(&problem);

    size_t count = item_count(screen);
    if (count > 0)
        test->screen.patches.items = reserve(reading, screen, count, sizeof(struct patch));
    for (size_t i = 0; i < count && fine(reading); i++)
        read_patch(reading, item_at(screen, i),
                   &test->screen.patches.items[test->screen.patches.count++]);
}

void imply_screen(struct reading *reading, const struct node *node, struct test *test)
{
    struct patch *whole = reserve(reading, node, 1, sizeof *whole);
    if (!whole)
        return;
    whole->from_reference = true;
    test->screen = (struct expected_screen){{whole, 1}, .implied = true};
}
