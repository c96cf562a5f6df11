/* The two renderings of a message: for people and for programs. */
#ifndef PHOBOS_DIAGNOSTICS_RENDER_H
#define PHOBOS_DIAGNOSTICS_RENDER_H

#include "diagnostics/diagnostic.h"
#include "support/buffer.h"

enum render_style {
    RENDER_PLAIN,  /* file:line:column: severity: text [code], the source line, a caret, remarks */
    RENDER_COLOUR, /* the same with ANSI colours */
    RENDER_JSON,   /* one JSON object on one line */
};

/* Appends a message, ending in a newline. */
void render_diagnostic(struct buffer *out, const struct diagnostic *diagnostic,
                       enum render_style style);

/* Appends every message of a list. */
void render_diagnostics(struct buffer *out, const struct diagnostics *all, enum render_style style);

#endif
