/* What a test expects on the Bitmap Display. */
#ifndef PHOBOS_JUDGE_ASSIGNMENT_EXPECTED_SCREEN_H
#define PHOBOS_JUDGE_ASSIGNMENT_EXPECTED_SCREEN_H

#include "support/pool.h"
#include "system/devices/bitmap_settings.h"
#include "system/devices/picture.h"

/* A rectangle of units. */
struct screen_patch {
    uint32_t column, row;
    struct extent size;      /* zeros for all that lies right of and below its corner */
    const uint32_t *colours; /* row by row, or NULL if all are `colour` */
    uint32_t colour;
    bool from_reference;
};

struct expected_screen {
    LIST(struct screen_patch) patches;
    bool implied; /* the test did not ask for it, so it is dropped if the reference draws nothing */
};

#endif
