/* What a program's console has shown, by request, so that going back takes output back too. */
#ifndef PHOBOS_SESSION_TRANSCRIPT_H
#define PHOBOS_SESSION_TRANSCRIPT_H

#include "session/escape.h"
#include "session/text_screen.h"
#include "support/buffer.h"
#include "support/vec.h"

/* Zeroed, it is empty. It keeps the last megabyte or so. */
struct transcript {
    struct buffer text;
    VEC(struct transcript_mark) marks;
    struct escape_parser escapes;

    bool has_dropped;      /* the start of its text */
    uint64_t first_serial; /* of the first request that showed anything */

    bool has_commands;              /* of a text screen, among the text */
    struct text_screen before_text; /* as what has been dropped left it */
    struct text_screen shown; /* the latest that was asked for, which the next often builds on */
    struct buffer shown_text;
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

/* The same for the MMIO display, whose escape sequences clear the console and move its cursor. */
void transcript_add_displayed(struct transcript *transcript, uint64_t serial, struct text text);

/* What the console looked like after the first `requests` requests, valid until the next call. */
struct text transcript_before(struct transcript *transcript, uint64_t requests);

/* Whether some of what those requests showed was too old to keep. */
bool transcript_is_cut(const struct transcript *transcript, uint64_t requests);

#endif
