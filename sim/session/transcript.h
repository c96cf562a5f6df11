/* What a program's console has shown, by request, so that going back takes output back too. */
#ifndef PHOBOS_SESSION_TRANSCRIPT_H
#define PHOBOS_SESSION_TRANSCRIPT_H

#include "session/escape.h"
#include "support/buffer.h"
#include "support/vec.h"

/* Zeroed, it is empty. It keeps the last megabyte or so. */
struct transcript {
    struct buffer text;
    VEC(struct transcript_mark) marks;
    struct escape_parser escapes;
};

struct transcript_mark {
    uint64_t serial;
    size_t start;
};

void transcript_free(struct transcript *transcript);

/* Forgets what came from request `serial` on, since that request is being made anew. */
void transcript_rewind(struct transcript *transcript, uint64_t serial);

/* Appends what a request printed or echoed, less escape sequences and control characters. */
void transcript_add(struct transcript *transcript, uint64_t serial, struct text text);

/* What the first `requests` requests showed. */
struct text transcript_before(const struct transcript *transcript, uint64_t requests);

#endif
