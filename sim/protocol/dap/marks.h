/* The client's breakpoints, which are called marks here to tell them from the debugger's own. A
 * mark is kept as the client wrote it, since it may come before there is a program to put it in. */
#ifndef PHOBOS_PROTOCOL_DAP_MARKS_H
#define PHOBOS_PROTOCOL_DAP_MARKS_H

#include "support/buffer.h"
#include "support/vec.h"

#include <jansson.h>

#define DAP_END_FILTER "end"

struct adapter;

struct dap_mark {
    enum dap_mark_kind {
        MARK_LINE,
        MARK_FUNCTION,
        MARK_INSTRUCTION,
        MARK_DATA,
    } kind;
    int id;
    json_t *wish;       /* the client's object */
    struct buffer path; /* of a MARK_LINE's file */

    size_t number;         /* of the debugger's breakpoint, or 0 */
    struct buffer problem; /* why a launched program has none */
};

/* Zeroed, it is empty. */
struct dap_marks {
    VEC(struct dap_mark) all;
    int made;
    bool stops_at_end;
};

void dap_marks_free(struct dap_marks *marks);

/* Puts the marks into a program that has just been launched, and tells the client how each fared.
 */
void dap_marks_place_pending(struct adapter *adapter);

/* The mark behind the debugger's breakpoint `number`, or NULL. */
const struct dap_mark *dap_marks_find(const struct dap_marks *marks, size_t number);

/* The `reason` of a stop at a mark, which may be NULL. */
const char *dap_marks_reason(const struct dap_mark *mark);

/* Gives a mark its breakpoint in the launched program, or else its problem. In mark_placing.c. */
void dap_mark_place(struct adapter *adapter, struct dap_mark *mark);

#endif
