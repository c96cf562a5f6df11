/* Both protocols count a line's columns in UTF-16 code units, and the engine counts bytes. An
 * ill-formed byte is one unit. */
#ifndef PHOBOS_PROTOCOL_UTF16_H
#define PHOBOS_PROTOCOL_UTF16_H

#include "support/text.h"

size_t utf16_length(struct text text);

/* The offset in bytes of unit number `units`. It is never past the end, nor inside a character. */
size_t utf16_offset(struct text text, size_t units);

#endif
