/* Pictures on a terminal, where each character cell shows two dots, one above the other. */
#ifndef PHOBOS_TERMINAL_DEVICES_PAINT_H
#define PHOBOS_TERMINAL_DEVICES_PAINT_H

#include "system/devices/bitmap.h"

/* The size in dots at which each unit is seen, and has the shape that it should. */
struct extent paint_exact_size(const struct bitmap_settings *settings);

/* The largest multiple of `exact` that fits in so many cells, or else `exact` scaled down to fit.
 */
struct extent paint_fit(struct extent exact, int columns, int rows);

/* The closest of a terminal's 256 colours. */
int paint_palette_index(uint32_t colour);

/* Appends what turns `before` into `picture` in the top left corner of the screen. If their sizes
 * differ, that is all of it. */
void paint_changes(struct buffer *out, const struct picture *picture, const struct picture *before);

/* Appends what the display shows as lines of text, at most `columns` by `rows`. */
void paint_lines(struct buffer *out, const struct bitmap *bitmap, int columns, int rows);

#endif
