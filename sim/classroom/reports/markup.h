/* Text on its way into HTML or XML. */
#ifndef PHOBOS_CLASSROOM_REPORTS_MARKUP_H
#define PHOBOS_CLASSROOM_REPORTS_MARKUP_H

#include "support/buffer.h"

#include <jansson.h>

/* Appends any bytes so that they stay text, in an element or in a quoted attribute. */
void markup_add(struct buffer *out, const char *text);

/* Appends the markup in `format`, with each string added in that way. %s is its only conversion. */
void markup_printf(struct buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends an element that holds `json` for a page's script to find by `id`, and releases it. If it
 * is NULL, `out` is marked as failed. */
void markup_add_data(struct buffer *out, const char *id, json_t *json);

/* The same for JSON that is already text. */
void markup_add_json_text(struct buffer *out, const char *id, struct text json);

#endif
