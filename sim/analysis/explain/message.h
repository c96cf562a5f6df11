/* Wording a message about a run, whose places are the addresses of instructions. */
#ifndef PHOBOS_ANALYSIS_EXPLAIN_MESSAGE_H
#define PHOBOS_ANALYSIS_EXPLAIN_MESSAGE_H

#include "diagnostics/diagnostic.h"
#include "program/program.h"

/* Begin it, say it once, add remarks, and end it. Running out of memory is noted in `all`. */
struct message {
    struct diagnostics *all;
    const struct program *program;
    enum severity severity;
    enum code code;
    uint32_t pc;
    struct diagnostic *diagnostic; /* once it is said */
    struct arena phrases;
};

struct message message_begin(struct diagnostics *all, const struct program *program,
                             enum severity severity, enum code code, uint32_t pc);
void message_say(struct message *message, const char *format, ...) PRINTF_LIKE(2, 3);
void message_end(struct message *message);

/* Remarks. A note about a place with no source is left out. */
void message_note(struct message *message, const char *format, ...) PRINTF_LIKE(2, 3);
void message_note_at(struct message *message, uint32_t pc, const char *format, ...)
    PRINTF_LIKE(3, 4);
void message_note_on(struct message *message, struct span span, const char *format, ...)
    PRINTF_LIKE(3, 4);
void message_help(struct message *message, const char *format, ...) PRINTF_LIKE(2, 3);

/* What last wrote to a place in memory. */
struct store {
    uint32_t pc;
    uint32_t service; /* the number of the syscall at `pc`, or 0 if it is a store instruction */
};

/* Notes that `store` put at `address` the value that the message is about. */
void message_note_store(struct message *message, struct store store, uint32_t address);

/* Phrases, which last until the message ends: an address as "label+8" or in hex, the function that
 * the instruction at `site` calls, and a value in the base that suits it. */
const char *message_name(struct message *message, uint32_t address);
const char *message_callee(struct message *message, uint32_t site);
const char *message_value(struct message *message, uint32_t value);

/* "byte", "halfword", "word" or "double". */
const char *message_size_name(uint32_t size);

/* What goes before item `index` of "a, b and c". */
static inline const char *list_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

#endif
