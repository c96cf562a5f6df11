/* Text on its way between guest memory and the world's UTF-8.
 *
 * In memory a character up to U+00FF is one byte, as in MARS. With `utf8` those above it are UTF-8;
 * without, each UTF-16 unit is cut to its low byte, as in MARS. */
#ifndef PHOBOS_SYSTEM_GUEST_TEXT_H
#define PHOBOS_SYSTEM_GUEST_TEXT_H

#include "support/buffer.h"

/* Appends the bytes that stand for `text` in guest memory. */
void text_to_guest(struct buffer *out, struct text text, bool utf8);

/* Appends guest `bytes` as UTF-8. With `utf8`, what is UTF-8 already passes through. */
void text_from_guest(struct buffer *out, struct text bytes, bool utf8);

/* How many bytes at the end of `bytes` open a UTF-8 character without finishing it. */
size_t text_unfinished_size(struct text bytes);

/* The first UTF-16 unit of non-empty `text`. */
uint32_t text_first_unit(struct text text);

#endif
