/* Messages about a program, from the assembler or from a run, kept as records. Their spans borrow
 * from the Program, so render them before freeing it. */
#ifndef PHOBOS_DIAGNOSTICS_DIAGNOSTIC_H
#define PHOBOS_DIAGNOSTICS_DIAGNOSTIC_H

#include "diagnostics/codes.h"
#include "diagnostics/span.h"
#include "support/compiler.h"
#include "support/vec.h"

#include <stdarg.h>

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR
};

enum remark_kind {
    REMARK_NOTE,  /* more about the cause, perhaps at another place */
    REMARK_HELP,  /* the likely fix */
    REMARK_ITEM,  /* one entry of a list that the remark before it opened */
    REMARK_FRAME, /* one entry of the call stack, innermost first */
};

struct remark {
    enum remark_kind kind;
    struct span span; /* may be nowhere */
    const char *text;
    struct remark *next;
};

/* Replaces the text of a span, which has a line and no expansion. An insertion has an empty span.
 * The new text may hold line breaks, which are of the kind that the file has. */
struct fix_edit {
    struct span span;
    const char *text;
    struct fix_edit *next;
};

/* One cure for a message. Its edits do not overlap or start at the same place, are all made on the
 * text as it was assembled, and may lie in other files than the message. */
struct fix {
    const char *title; /* an order, such as "Change to 'addi'" */
    struct fix_edit *edits;
    struct fix *next;
};

/* Texts are single lines. They may quote the user's bytes as they are; rendering makes them safe.
 */
struct diagnostic {
    enum severity severity;
    enum code code;
    struct span span;
    const char *text;
    struct remark *remarks;
    bool tolerated;   /* a warning that does not refuse the program even where warnings do */
    bool beyond_mars; /* an error that MARS gives up too early to find */

    bool main_not_called; /* a fault that start-up code, which calls `main`, might have prevented */

    struct fix *fixes; /* alternatives, the likeliest first; NULL if no cure is known */

    /* The path of a file outside the program that exports the missing label, or NULL. */
    const char *exporter;

    /* The value of the `dialect` setting that would mend the program, or NULL. The last two
     * remarks are then a note that says so, and the help on setting it. */
    const char *dialect;
};

/* A zeroed list is empty and ready. */
struct diagnostics {
    VEC(struct diagnostic *) list;
    size_t errors, warnings; /* the tolerated are not counted */
    bool out_of_memory;      /* something was lost */
    struct arena arena;
};

/* Appends a message and returns it; NULL when out of memory. */
struct diagnostic *diagnostics_add(struct diagnostics *all, enum severity severity, enum code code,
                                   struct span span, const char *format, ...) PRINTF_LIKE(5, 6);
struct diagnostic *diagnostics_vadd(struct diagnostics *all, enum severity severity, enum code code,
                                    struct span span, const char *format, va_list args)
    PRINTF_LIKE(5, 0);

/* Appends a remark to `to`. Does nothing if `to` is NULL. */
void diagnostics_remark(struct diagnostics *all, struct diagnostic *to, enum remark_kind kind,
                        struct span span, const char *format, ...) PRINTF_LIKE(5, 6);

/* Frees the messages, leaving the list empty and ready. */
void diagnostics_free(struct diagnostics *all);

/* The span of a message or remark that has no place. */
#define NOWHERE ((struct span){0})

#endif
