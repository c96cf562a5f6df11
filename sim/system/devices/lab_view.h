/* What can be seen of Digital Lab Sim. */
#ifndef PHOBOS_SYSTEM_DEVICES_LAB_VIEW_H
#define PHOBOS_SYSTEM_DEVICES_LAB_VIEW_H

#include "support/buffer.h"

enum {
    KEYPAD_NO_KEY = -1,
    LAB_VIEW_ROWS = 5,
};

struct lab_view {
    bool digits_used, keypad_used;
    uint8_t left, right; /* bits 0 to 6 are the segments a to g, and bit 7 the point */
    int8_t key;          /* held down: 0 to 15, or KEYPAD_NO_KEY */
};

static inline bool lab_is_used(const struct lab_view *lab)
{
    return lab->digits_used || lab->keypad_used;
}

/* Appends one row of a drawing of the parts in use, as UTF-8 with no newline. */
void lab_draw_row(struct buffer *out, const struct lab_view *lab, int row);

#endif
