/* The keys that a test presses, and the screen that it expects. */
#include "judge/assignment/schema_parts.h"
#include "support/utf8.h"
#include "system/devices/key_script.h"

enum {
    MOST_COORDINATE = 4096,
    MOST_COLOUR = 0xffffff,
};

static void read_extent(struct schema_reading *reading, const struct yaml_node *node,
                        struct extent *extent)
{
    if (node && !extent_parse(node->text, extent))
        schema_reject(reading, node, "a size is written as 256x128, or as 8 for a square");
}

void schema_read_bitmap(struct schema_reading *reading, const struct yaml_node *map,
                        struct bitmap_settings *bitmap)
{
    if (!map || !schema_check_keys(reading, map, KEYS_BITMAP))
        return;
    read_extent(reading, schema_field(map, "size"), &bitmap->display);
    read_extent(reading, schema_field(map, "unit"), &bitmap->unit);
    const struct yaml_node *base = schema_field(map, "base");
    if (base && !bitmap_base_parse(base->text, &bitmap->base))
        schema_reject(
            reading, base,
            "a base is an address such as 0x10008000, or gp, global, static, heap or mmio");
    bitmap->has_base |= base != NULL;
}

/* As 0xff0000 or "#ff0000". */
static void read_colour(struct schema_reading *reading, const struct yaml_node *node,
                        uint32_t *colour)
{
    struct text text = node->text;
    if (text.size == sizeof "#rrggbb" - 1 && text.data[0] == '#')
        text = text_of(pool_printf(reading->pool, "0x%s", text.data + 1));
    int64_t value;
    if (schema_parse_integer(text, &value) && value >= 0 && value <= MOST_COLOUR)
        *colour = (uint32_t)value;
    else
        schema_reject(reading, node,
                      "a colour is written as 0xff8000, or in quotes as \"#ff8000\"");
}

static void read_corner(struct schema_reading *reading, const struct yaml_node *node,
                        struct screen_patch *patch)
{
    if (node->kind != YAML_LIST || node->count != 2) {
        schema_reject(reading, node,
                      "'at' is a column and a row of units, counted from 0, as in [3, 4]");
        return;
    }
    patch->column = (uint32_t)schema_integer(reading, node->items[0], 0, MOST_COORDINATE, 0);
    patch->row = (uint32_t)schema_integer(reading, node->items[1], 0, MOST_COORDINATE, 0);
}

static uint32_t colour_of_letter(struct schema_reading *reading, const struct yaml_node *rows,
                                 const struct yaml_node *legend, char letter)
{
    const struct yaml_node *named = yaml_tree_get(legend, (char[]){letter, '\0'});
    uint32_t colour = letter == '?' ? ANY_COLOUR : 0;
    if (named)
        read_colour(reading, named, &colour);
    else if (letter != '.' && letter != '?')
        schema_reject(reading, rows, "'colours' does not say what '%c' is",
                      letter > ' ' ? letter : ' ');
    return colour;
}

/* A drawing in letters, with a row of units on each line. */
static void read_rows(struct schema_reading *reading, const struct yaml_node *rows,
                      const struct yaml_node *legend, struct screen_patch *patch)
{
    struct text text = {0};
    schema_read_text(reading, rows, true, &text);
    uint32_t *colours = schema_reserve(reading, rows, text.size + 1, sizeof *colours);
    patch->colours = colours;
    patch->size = (struct extent){0};
    for (text = text_trim(text); text.size > 0 && schema_ok(reading); patch->size.height++) {
        struct text line = text_trim(text_split(&text, '\n'));
        if (patch->size.height > 0 && line.size != patch->size.width)
            schema_reject(reading, rows, "row %u is not as long as the first",
                          patch->size.height + 1);
        patch->size.width = (uint32_t)line.size;
        for (size_t i = 0; i < line.size && schema_ok(reading); i++)
            *colours++ = colour_of_letter(reading, rows, legend, line.data[i]);
    }
    if (patch->size.height == 0)
        schema_reject(reading, rows, "there are no rows");
}

/* Either spelling will do. */
static const struct yaml_node *either(const struct yaml_node *map, const char *key,
                                      const char *other)
{
    return schema_field(map, key) ? schema_field(map, key) : schema_field(map, other);
}

static void read_patch(struct schema_reading *reading, const struct yaml_node *node,
                       struct screen_patch *patch)
{
    patch->from_reference = schema_asks_reference(reading, node);
    if (patch->from_reference || !schema_check_keys(reading, node, KEYS_PATCH))
        return;
    const struct yaml_node *colour = either(node, "colour", "color"),
                           *rows = schema_field(node, "rows");
    if (schema_field(node, "at")) {
        read_corner(reading, schema_field(node, "at"), patch);
        patch->size = (struct extent){1, 1};
    }
    read_extent(reading, schema_field(node, "size"), &patch->size);
    if (!colour == !rows || (rows && schema_field(node, "size")))
        schema_reject(reading, node, "give a 'colour', with or without a 'size', or else 'rows'");
    else if (rows)
        read_rows(reading, rows, either(node, "colours", "colors"), patch);
    else if (schema_asks_reference(reading, colour))
        patch->from_reference = true;
    else
        read_colour(reading, colour, &patch->colour);
}

/* A setting cannot hold a NUL. A key is the low byte of its character, so U+0100 stands in. */
static const char *as_setting(struct text keys, struct pool *pool)
{
    struct buffer script = {0};
    for (size_t i = 0; i < keys.size; i++) {
        if (keys.data[i])
            buffer_add_char(&script, keys.data[i]);
        else
            utf8_add(&script, 0x100);
    }
    return pool_take(pool, &script).data;
}

void schema_read_devices(struct schema_reading *reading, const struct yaml_node *node,
                         struct test *test)
{
    const struct yaml_node *keys = schema_field(node, "keys"),
                           *screen = schema_field(node, "screen");
    struct buffer problem = {0};
    test->key_script = reading->recipe->settings.keys;
    if (test->key_script)
        test->keys = text_of(test->key_script);
    schema_read_text(reading, keys, true, &test->keys);
    if (keys)
        test->key_script = as_setting(test->keys, reading->pool);
    if (keys && !key_script_check(test->keys, &problem))
        schema_reject(reading, keys, "%s", buffer_string(&problem));
    buffer_free(&problem);

    size_t count = schema_count(screen);
    test->screen.patches.items =
        schema_reserve(reading, screen, count, sizeof(struct screen_patch));
    for (size_t i = 0; i < count && schema_ok(reading); i++)
        read_patch(reading, schema_item(screen, i),
                   &test->screen.patches.items[test->screen.patches.count++]);
}

void schema_imply_screen(struct schema_reading *reading, const struct yaml_node *node,
                         struct test *test)
{
    struct screen_patch *whole = schema_reserve(reading, node, 1, sizeof *whole);
    if (!whole)
        return;
    whole->from_reference = true;
    test->screen = (struct expected_screen){{whole, 1}, .implied = true};
}
