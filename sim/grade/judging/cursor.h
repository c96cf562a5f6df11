/* Reading a text as a comparison sees it, without the white space or the case that it ignores. */
#ifndef PHOBOS_GRADE_CURSOR_H
#define PHOBOS_GRADE_CURSOR_H

#include "grade/assignment/assignment.h"

#include <ctype.h>

static inline bool is_space(char c)
{
    return isspace((unsigned char)c);
}

static inline bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || (c & 0x80);
}

/* Steps through the bytes of a text that matter to a comparison. */
struct cursor {
    struct text text;
    unsigned flags;
    size_t at;      /* after the latest byte given */
    size_t run_end; /* of the white space being stepped through */
    size_t tail;    /* where the part of that after its last newline starts */
};

/* The next such byte, or -1 at the end. */
int cursor_next(struct cursor *cursor);

#endif
