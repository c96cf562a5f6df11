/* How the Bitmap Display is set up, and finding that in a program's comments. */
#ifndef PHOBOS_SYSTEM_DEVICES_BITMAP_SETTINGS_H
#define PHOBOS_SYSTEM_DEVICES_BITMAP_SETTINGS_H

#include "program/program.h"

struct extent {
    uint32_t width, height;
};

/* An extent of zeros has not been given. */
struct bitmap_settings {
    struct extent display, unit; /* in pixels; a unit shows one word */
    uint32_t base;
    bool has_base;
};

/* Fills in what `settings` lacks from the comments of `program`, such as "# Unit width in pixels:
 * 8", and the rest with MARS's defaults. Returns whether a comment gave the display's size. */
bool bitmap_settings_complete(struct bitmap_settings *settings, const struct program *program);

/* What is wrong with complete settings, as a phrase; NULL if nothing is. */
const char *bitmap_settings_problem(const struct bitmap_settings *settings,
                                    const struct memory_map *map);

/* How many units across and down. */
static inline struct extent bitmap_grid(const struct bitmap_settings *settings)
{
    return (struct extent){settings->display.width / settings->unit.width,
                           settings->display.height / settings->unit.height};
}

/* Reads "512x256", or "8" for a square. False if it is neither, or a side is 0. */
bool extent_parse(struct text text, struct extent *extent);

enum {
    BITMAP_BASE_COUNT = 5
};

struct bitmap_base {
    const char *name;
    uint32_t address;
};

/* An entry of MARS's menu of base addresses, which go from low to high. */
struct bitmap_base bitmap_base_at(size_t index);

/* Reads an address, or one of the names in MARS's menu: gp, global, static, heap or mmio. */
bool bitmap_base_parse(struct text text, uint32_t *base);

#endif
