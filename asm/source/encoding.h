/* Turns the bytes of a file, however its editor saved them, into UTF-8. */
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

/* Appends the text as UTF-8 without a byte-order mark. A byte that is not UTF-8 is read as
 * Windows-1252 if `legacy`, and otherwise becomes U+FFFD. */
void encoding_decode(struct buffer *out, struct text bytes, enum encoding encoding, bool legacy);

/* Appends a user's file as UTF-8, in whichever way it was saved, and returns NULL. If it is not
 * plain text, appends nothing and returns what it is. */
const char *encoding_add_as_text(struct buffer *out, struct text bytes);

#endif
