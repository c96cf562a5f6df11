/* A listing: each instruction and datum beside its address and its source, then the symbols. */
#ifndef PHOBOS_FORMATS_LISTING_H
#define PHOBOS_FORMATS_LISTING_H

#include "formats/dump.h"

void listing_write(struct buffer *out, const struct program *program, struct word_source source);

#endif
