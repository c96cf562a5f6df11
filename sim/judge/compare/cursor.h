/* Reading a text as a comparison sees it, without the white space or the case that it ignores. */
#ifndef PHOBOS_JUDGE_COMPARE_CURSOR_H
#define PHOBOS_JUDGE_COMPARE_CURSOR_H

#include "judge/assignment/assignment.h"

/* Steps through the bytes of a text that matter to a comparison. */
struct text_cursor {
    struct text text;
    unsigned flags;
    size_t at;      /* after the latest byte given */
    size_t run_end; /* of the white space being stepped through */
    size_t tail;    /* where the part of that after its last newline starts */
};

/* The next such byte, or -1 at the end. */
int text_cursor_next(struct text_cursor *cursor);

#endif
