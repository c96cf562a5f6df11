/* Text on its way into HTML or XML, and out of the HTML that course sites wrap pasted code in. */
#ifndef PHOBOS_GRADE_MARKUP_H
#define PHOBOS_GRADE_MARKUP_H

#include "support/buffer.h"

/* Appends any bytes so that they stay text, in an element or in a quoted attribute. */
void markup_add(struct buffer *out, const char *text);

/* Appends the text that a browser would show for `html`, less its head and its headline. Spaces
 * are kept as they are. */
void markup_extract(struct buffer *out, struct text html);

#endif
