/* The Bitmap Display as a PNG file. */
#ifndef PHOBOS_CLI_SCREENSHOT_H
#define PHOBOS_CLI_SCREENSHOT_H

#include "system/devices/bitmap.h"

/* Saves what the display shows, at its size in pixels, as output_save does. */
int screenshot_save(const char *path, const struct bitmap *bitmap);

#endif
