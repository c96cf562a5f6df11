/* The Bitmap Display. It is read straight from memory, so drawing costs a program nothing. But MARS
 * draws on stores, and data that was only assembled there stays black; so the words that hold such
 * data, and only those, are watched. */
#ifndef PHOBOS_SYSTEM_DEVICES_BITMAP_H
#define PHOBOS_SYSTEM_DEVICES_BITMAP_H

#include "machine/machine.h"
#include "system/devices/bitmap_settings.h"
#include "system/devices/picture.h"

struct bitmap {
    struct observer observer;
    struct bitmap_settings settings;
    const struct machine *machine;
    struct range memory; /* what it shows, less any part that does not exist */
    uint8_t *stored;     /* a bit for each watched word, or NULL if none is */
    size_t stored_bytes;
};

/* Connects a display with settings that have no problem. NULL when out of memory. Free it after
 * the machine's last run. */
struct bitmap *bitmap_new(struct machine *machine, const struct bitmap_settings *settings);
void bitmap_free(struct bitmap *bitmap);

/* Makes `picture` what the display shows, one colour for each unit. False when out of memory. */
bool bitmap_read(const struct bitmap *bitmap, struct picture *picture);

/* The same for a display that is not connected, with settings that have no problem. It has seen no
 * stores, so it takes a word that still holds what was assembled there for one that is not drawn.
 */
bool bitmap_read_unconnected(const struct machine *machine, const struct bitmap_settings *settings,
                             struct picture *picture);

#endif
