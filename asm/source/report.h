/* Collects the messages of one assembly. It keeps one mistake to one error, stops the assembly at a
 * limit, and puts the messages in order at the end. */
#ifndef PHOBOS_SOURCE_REPORT_H
#define PHOBOS_SOURCE_REPORT_H

#include "diagnostics/diagnostic.h"
#include "support/suggest.h"

/* The arguments of a "%.*s" that quotes the user's text, however long. Its data is not NULL. */
#define QUOTED(text) ((text).size < 80 ? (int)(text).size : 80), (text).data

/* MARS gives up after the first of these phases that finds an error. */
enum phase {
    PHASE_TOKENS,
    PHASE_STATEMENTS,
    PHASE_DATA_LABELS,
    PHASE_CODE_LABELS,
    PHASE_ADDRESSES,
};

struct report {
    struct diagnostic *diagnostic;
    enum phase phase;
    size_t position;
    uint64_t rank;
};

/* Zeroed apart from `messages` and `mars_warnings`, a reporter is ready. */
struct reporter {
    struct diagnostics *messages;
    bool mars_warnings; /* give no advice, and repeat a warning as often as MARS does */
    bool muted;         /* report nothing but a limit */
    bool stops_at_error;

    /* Where the assembler is. Its owner keeps these up to date. */
    enum phase phase;
    size_t position; /* grows through the source, across includes and modules */

    bool stopped; /* by a limit or for want of memory: nothing more is reported, so give up */
    bool out_of_memory;

    VEC(struct report) reports;
    size_t errors, warnings, repeats, search_work, fix_work;
    size_t warnings_as_mars; /* these have a limit of their own */
    bool bad_tokens;
};

/* Each returns the message, or NULL if it was left out as a repeat or for a limit. */
struct diagnostic *report_error(struct reporter *reporter, enum code code, struct span span,
                                const char *format, ...) PRINTF_LIKE(4, 5);
struct diagnostic *report_warning(struct reporter *reporter, enum code code, struct span span,
                                  const char *format, ...) PRINTF_LIKE(4, 5);
/* One of the few warnings that MARS gives too. Under `mars_warnings` all others are tolerated. */
struct diagnostic *report_mars_warning(struct reporter *reporter, enum code code, struct span span,
                                       const char *format, ...) PRINTF_LIKE(4, 5);
/* A warning about something harmless enough that `mars_warnings` leaves it out. */
#define REPORT_ADVICE(reporter, ...) \
    ((reporter)->mars_warnings ? NULL : report_warning(reporter, __VA_ARGS__))
struct diagnostic *report_note(struct reporter *reporter, enum code code, struct span span,
                               const char *format, ...) PRINTF_LIKE(4, 5);

/* Keeps a warning, which may be NULL, from refusing the program where warnings do. */
void report_tolerate(struct reporter *reporter, struct diagnostic *warning);

/* Makes an error of a warning that was reported. */
void report_promote(struct reporter *reporter, struct diagnostic *warning);

/* Reports that the program has more than `most` of `what`, and stops the assembly. */
void report_limit(struct reporter *reporter, struct span span, const char *what, size_t most);

/* Passes on whether an allocation succeeded, and stops the assembly if it did not. */
static inline bool report_allocated(struct reporter *reporter, bool succeeded)
{
    if (!succeeded)
        reporter->stopped = reporter->out_of_memory = true;
    return succeeded;
}

/* Remarks on a message, which may be NULL. */
#define REPORT_HELP(reporter, to, ...) \
    diagnostics_remark((reporter)->messages, to, REMARK_HELP, NOWHERE, __VA_ARGS__)
#define REPORT_NOTE(reporter, to, span, ...) \
    diagnostics_remark((reporter)->messages, to, REMARK_NOTE, span, __VA_ARGS__)
#define REPORT_ITEM(reporter, to, span, ...) \
    diagnostics_remark((reporter)->messages, to, REMARK_ITEM, span, __VA_ARGS__)

/* Spends `work` steps of looking for a hint, from an allowance that keeps a huge program with many
 * errors quick. False once it is spent. */
bool report_may_search(struct reporter *reporter, size_t work);

/* Likewise for working out a fix. That has an allowance of its own, so that no hint is lost. */
bool report_may_fix(struct reporter *reporter, size_t work);

/* As suggest_consider, within the allowance for hints. */
bool report_consider(struct reporter *reporter, struct suggestion *suggestion,
                     struct text candidate);

/* Adds "did you mean ...?" and returns true, if the suggestion found something. */
bool report_suggestion(struct reporter *reporter, struct diagnostic *to,
                       const struct suggestion *suggestion);

/* Offers each of the suggestion's choices as a fix for the text of `written`. */
void report_choices(struct reporter *reporter, struct diagnostic *to,
                    const struct suggestion *suggestion, struct span written);

/* Orders the messages, by position or else as MARS does, and frees the reporter's own memory. */
void report_finish(struct reporter *reporter, bool mars_ordering);

#endif
