/* Finds the escape sequences, such as ESC [ 2 ; 3 H, in text that goes to or comes from a terminal.
 */
#ifndef PHOBOS_SESSION_ESCAPE_H
#define PHOBOS_SESSION_ESCAPE_H

#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is outside any sequence. */
struct escape_parser {
    enum {
        ESCAPE_OUTSIDE,
        ESCAPE_BEGUN,       /* after ESC */
        ESCAPE_IN_SEQUENCE, /* after ESC [ */
    } state;
    size_t numbers[2], number_index; /* of the sequence; each is cut to a few thousand */
};

enum escape_role {
    ESCAPE_TEXT,    /* it is no part of a sequence */
    ESCAPE_PART,    /* it is one, and asks for nothing yet */
    ESCAPE_COMMAND, /* it ends a sequence, and says what to do with the parser's `numbers` */
};

/* Takes the next character or byte, and says what it is. */
enum escape_role escape_parse(struct escape_parser *parser, uint32_t code);

#endif
