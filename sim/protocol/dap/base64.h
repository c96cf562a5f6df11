/* Base64, as in RFC 4648, in which the protocol sends memory. */
#ifndef PHOBOS_PROTOCOL_DAP_BASE64_H
#define PHOBOS_PROTOCOL_DAP_BASE64_H

#include "support/buffer.h"

void base64_add(struct buffer *out, struct text bytes);

/* Appends the bytes that `text` stands for. False if it is malformed. */
bool base64_decode(struct buffer *out, struct text text);

#endif
