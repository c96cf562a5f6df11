#include "system/devices/bitmap_settings.h"

#include <ctype.h>

enum {
    MAX_SIDE_PIXELS = 4096,
    MAX_UNITS = 1 << 20, /* as many words as the data segment has */
};

/* Removes the number that opens `*text`. False if there is none, or it needs over 32 bits. */
static bool take_digits(struct text *text, uint32_t radix, uint32_t *value)
{
    static const char digits[] = "0123456789abcdef";
    uint64_t sum = 0;
    size_t count = 0;
    for (const char *digit; count < text->size && sum <= UINT32_MAX; count++) {
        digit = memchr(digits, ascii_lower(text->data[count]), radix);
        if (!digit)
            break;
        sum = sum * radix + (uint64_t)(digit - digits);
    }
    *text = (struct text){text->data + count, text->size - count};
    *value = (uint32_t)sum;
    return count > 0 && sum <= UINT32_MAX;
}

/* Removes `prefix`, which is in lower case, if it opens `*text` in any case. */
static bool take_prefix(struct text *text, const char *prefix)
{
    size_t size = strlen(prefix);
    if (size > text->size || !text_equal_nocase((struct text){text->data, size}, text_of(prefix)))
        return false;
    *text = (struct text){text->data + size, text->size - size};
    return true;
}

bool extent_parse(struct text text, struct extent *extent)
{
    struct extent read;
    if (!take_digits(&text, 10, &read.width))
        return false;
    read.height = read.width;
    if (take_prefix(&text, "x") && !take_digits(&text, 10, &read.height))
        return false;
    take_prefix(&text, "px");
    if (text.size > 0 || read.width == 0 || read.height == 0)
        return false;
    *extent = read;
    return true;
}

struct bitmap_base bitmap_base_at(size_t index)
{
    const struct memory_map *map = &memory_maps[MAP_DEFAULT];
    const struct bitmap_base bases[BITMAP_BASE_COUNT] = {
        {"global", map->extern_base},
        {"gp", map->gp},
        {"static", map->data_base},
        {"heap", map->heap_base},
        {"mmio", map->regions[REGION_MMIO].first},
    };
    return bases[index];
}

bool bitmap_base_parse(struct text text, uint32_t *base)
{
    take_prefix(&text, "$");
    for (size_t i = 0; i < BITMAP_BASE_COUNT; i++) {
        if (text_equal_nocase(text, text_of(bitmap_base_at(i).name))) {
            *base = bitmap_base_at(i).address;
            return true;
        }
    }
    return take_prefix(&text, "0x") && take_digits(&text, 16, base) && text.size == 0;
}

/* Removes and returns the next run of letters and digits; empty at the end. */
static struct text next_word(struct text *line)
{
    const char *start = line->data, *limit = line->data + line->size;
    while (start < limit && !isalnum((unsigned char)*start))
        start++;
    const char *end = start;
    while (end < limit && isalnum((unsigned char)*end))
        end++;
    *line = (struct text){end, (size_t)(limit - end)};
    return (struct text){start, (size_t)(end - start)};
}

static bool is_among(struct text word, const char *words)
{
    for (struct text rest = text_of(words); rest.size > 0;) {
        if (text_equal_nocase(word, next_word(&rest)))
            return true;
    }
    return false;
}

/* What the words so far of one comment are about. */
struct phrase {
    struct extent *extent; /* the display, the unit or NULL */
    bool width, height, base;
};

/* Takes `word` if it is the value that `phrase` leads up to. The first value given stands. */
static bool take_value(struct bitmap_settings *found, struct phrase *phrase, struct text word)
{
    uint32_t base;
    if (phrase->base && bitmap_base_parse(word, &base)) {
        found->base = found->has_base ? found->base : base;
        found->has_base = true;
        return true;
    }
    struct extent value, *extent = phrase->extent;
    if (!extent || !extent_parse(word, &value))
        return false;
    if (!extent->width && (phrase->width || !phrase->height))
        extent->width = value.width;
    if (!extent->height && (phrase->height || !phrase->width))
        extent->height = value.height;
    phrase->width = phrase->height = false;
    return true;
}

static void read_comment(struct bitmap_settings *found, struct text line)
{
    struct phrase phrase = {0};
    for (struct text word; (word = next_word(&line)).size > 0;) {
        /* A bare number after "display" is as likely to be what the program prints. */
        bool is_measure = phrase.width || phrase.height || phrase.base ||
                          memchr(word.data, 'x', word.size) || phrase.extent == &found->unit;
        if (is_measure && take_value(found, &phrase, word))
            continue;
        if (is_among(word, "base"))
            phrase = (struct phrase){.base = true};
        else if (is_among(word, "unit"))
            phrase = (struct phrase){.extent = &found->unit};
        else if (is_among(word, "display") && !phrase.base)
            phrase = (struct phrase){.extent = &found->display};
        else if (is_among(word, "width"))
            phrase.width = true;
        else if (is_among(word, "height"))
            phrase.height = true;
        else if (!is_among(word, "address and bitmap display for in is of pixels px size the to"))
            phrase = (struct phrase){0};
    }
}

/* The settings of the first file whose comments give the display's size and a unit or a base. */
static bool read_comments(struct bitmap_settings *found, const struct program *program)
{
    VEC_EACH(const struct source_file *const, file, &program->files) {
        for (uint32_t number = 1; number <= (*file)->line_count; number++) {
            struct text line = text_trim(source_line(*file, number));
            if (text_starts_with(line, "#"))
                read_comment(found, line);
        }
        if (found->display.width && found->display.height && (found->unit.width || found->has_base))
            return true;
        *found = (struct bitmap_settings){0};
    }
    return false;
}

static void fill_in(struct bitmap_settings *settings, const struct bitmap_settings *from)
{
    if (!settings->display.width)
        settings->display = from->display;
    if (!settings->unit.width)
        settings->unit = from->unit;
    if (!settings->unit.height)
        settings->unit.height = settings->unit.width;
    if (!settings->has_base)
        settings->base = from->base;
    settings->has_base |= from->has_base;
}

bool bitmap_settings_complete(struct bitmap_settings *settings, const struct program *program)
{
    struct bitmap_settings commented = {0};
    bool found = read_comments(&commented, program);
    fill_in(settings, &commented);
    fill_in(settings, &(struct bitmap_settings){{512, 256}, {1, 1}, program->map.data_base, true});
    return found;
}

const char *bitmap_settings_problem(const struct bitmap_settings *settings,
                                    const struct memory_map *map)
{
    struct extent grid = bitmap_grid(settings);
    enum region region = memory_map_region(map, settings->base);
    if (settings->display.width > MAX_SIDE_PIXELS || settings->display.height > MAX_SIDE_PIXELS)
        return "a side is longer than 4096 pixels";
    if (grid.width == 0 || grid.height == 0)
        return "the unit is larger than the display";
    if (grid.width * grid.height > MAX_UNITS)
        return "it has more units than the data segment has words";
    if (settings->base % 4 != 0)
        return "the base address is not a multiple of 4";
    if (region == REGION_NONE || region_is_text(region))
        return "the base address is not in the program's data";
    return NULL;
}
