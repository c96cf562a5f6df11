/* Between the engine's text and Jansson's strings. */
#ifndef PHOBOS_PROTOCOL_JSON_TEXT_H
#define PHOBOS_PROTOCOL_JSON_TEXT_H

#include "support/buffer.h"

#include <jansson.h>

/* A new string, in which an ill-formed byte is U+FFFD. NULL when out of memory. */
json_t *json_of_text(struct text text);

/* The same, and frees the buffer. */
json_t *json_of_buffer(struct buffer *buffer);

/* The bytes of a string, NULs included; empty for anything else, or for NULL. */
static inline struct text text_of_json(const json_t *json)
{
    return (struct text){json_string_value(json), json_string_length(json)};
}

#endif
