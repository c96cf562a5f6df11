/* Turns the bytes of a user's file into UTF-8: every source, assignment, sheet and script comes
 * through here. A byte-order mark says what a file is. Without one it is UTF-8, in which any byte
 * that does not belong is Windows-1252.
 *
 * iconv cannot do this for us, since a static program cannot load glibc's converters. */
#ifndef PHOBOS_SOURCE_ENCODING_H
#define PHOBOS_SOURCE_ENCODING_H

#include "support/buffer.h"

enum encoding {
    ENCODING_UTF8,
    ENCODING_UTF8_MARKED, /* with a byte-order mark */
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_WINDOWS_1252, /* or UTF-8 with some bytes of it */
};

enum encoding encoding_detect(struct text bytes);

static inline bool encoding_is_utf16(enum encoding encoding)
{
    return encoding == ENCODING_UTF16_LITTLE || encoding == ENCODING_UTF16_BIG;
}

/* What the bytes are if they are not plain text, such as "a PDF document"; else NULL. */
const char *encoding_foreign_format(struct text bytes);

/* Appends the text without its byte-order mark. */
void encoding_decode(struct buffer *out, struct text bytes);

/* Likewise, and returns NULL. If it is not plain text, appends nothing and returns what it is. */
const char *encoding_add_as_text(struct buffer *out, struct text bytes);

/* Appends UTF-8 as MARS reads it, with U+FFFD for whatever is ill-formed. */
void encoding_decode_as_mars(struct buffer *out, struct text bytes);

/* As encoding_decode, for text that is no file, so that its first bytes are never a mark. */
void encoding_decode_unmarked(struct buffer *out, struct text bytes);

/* Appends bytes that are all taken for Windows-1252. */
void encoding_decode_windows_1252(struct buffer *out, struct text bytes);

/* The byte of Windows-1252 for a character outside ASCII, or -1. */
int encoding_windows_1252_byte(uint32_t code);

#endif
