/* A line being typed on the screen, with the usual editing keys. */
#ifndef PHOBOS_CLI_DEBUG_FIELD_H
#define PHOBOS_CLI_DEBUG_FIELD_H

#include "cli/debug/canvas.h"

/* Zeroed, it is empty. Free `text`. */
struct field {
    struct buffer text;
    size_t cursor; /* in bytes */
};

void field_insert(struct field *field, struct text text);
void field_set(struct field *field, struct text text);

/* Types or edits. Other keys do nothing. */
void field_press(struct field *field, int key);

/* Writes the text, and returns the pen as it was at the cursor. */
struct pen field_draw(const struct field *field, struct pen *pen);

#endif
