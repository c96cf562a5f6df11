/* Attaches fixes to messages. A fix is drafted edit by edit and then offered, whole or not at all.
 *
 * `to` may be NULL, and a span may be nowhere: then nothing is offered. Spans must be where the
 * text is written, and their expansions are ignored. */
#ifndef PHOBOS_DIAGNOSTICS_FIX_H
#define PHOBOS_DIAGNOSTICS_FIX_H

#include "diagnostics/diagnostic.h"

enum {
    FIX_MOST_EDITS = 10000
};

struct fix_draft {
    struct diagnostics *all;
    struct diagnostic *to; /* NULL once the draft has failed */
    struct fix_edit *first, *last;
    size_t count;
};

static inline struct fix_draft fix_begin(struct diagnostics *all, struct diagnostic *to)
{
    return (struct fix_draft){all, to};
}

/* Replaces the text of a span. Each \n starts a line that is indented like the span's. */
void fix_replace(struct fix_draft *draft, struct span span, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Removes the text of a span, and the blanks before it. */
void fix_remove(struct fix_draft *draft, struct span span);

/* Adds the draft to its message's fixes, unless it has failed or has no edits. */
void fix_offer(struct fix_draft *draft, const char *title_format, ...) PRINTF_LIKE(2, 3);

/* Whole fixes of one edit. */

/* Replaces the text of a span. The title quotes the new text. */
void fix_offer_change(struct diagnostics *all, struct diagnostic *to, struct span span,
                      const char *format, ...) PRINTF_LIKE(4, 5);

/* Inserts `text` at the start of a span. */
void fix_offer_insertion(struct diagnostics *all, struct diagnostic *to, struct span span,
                         const char *text);

void fix_offer_removal(struct diagnostics *all, struct diagnostic *to, struct span span);

/* Moves what starts at a span to a line of its own. */
void fix_offer_line_break(struct diagnostics *all, struct diagnostic *to, struct span span);

#endif
