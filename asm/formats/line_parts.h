/* One line of source, taken apart for the formatter. */
#ifndef PHOBOS_FORMATS_LINE_PARTS_H
#define PHOBOS_FORMATS_LINE_PARTS_H

#include "program/dialect.h"

enum line_role {
    LINE_BLANK,
    LINE_UNREADABLE, /* it has a bad token, an open string or an odd space, so it has no parts */
    LINE_COMMENT,    /* and nothing else */
    LINE_LABEL,      /* with no statement */
    LINE_CODE,       /* an instruction, a macro call, or a directive not named below */
    LINE_SECTION,    /* .text and its like */
    LINE_OUTER,      /* .macro, .end_macro or .include */
    LINE_EQV,        /* its operands open with the name */
    LINE_CONSTANT,   /* NAME = value; the name is its operation */
    LINE_DATA,       /* a directive that stores or reserves */
    LINE_VALUES,     /* more values for the directive above; it has no operation */
};

/* The parts lie in the line, in this order, with only blanks between them. Any may be empty. */
struct line_parts {
    enum line_role role;
    struct text label;     /* with its colon */
    struct text operation; /* with any comma after it */
    struct text operands;
    struct text comment;
    bool opens_string; /* that it does not close */
};

/* `in_list` says whether the last statement above was LINE_DATA or LINE_VALUES. */
struct line_parts line_parts_of(const struct dialect *dialect, struct text line, bool in_list);

#endif
