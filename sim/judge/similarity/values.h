/* What a program computes, as a graph in which each value points to those that it is made from.
 * Registers and places on the stack do not appear in it, nor does the order of independent work. */
#ifndef PHOBOS_JUDGE_SIMILARITY_VALUES_H
#define PHOBOS_JUDGE_SIMILARITY_VALUES_H

#include "judge/similarity/control_flow.h"

enum {
    MOST_ORIGINS = 5,
    VALUE_ZERO = 0, /* the first of every program's values is the constant 0 */
};

/* Beside those of operations, its opcode may be:
 *   DO_CONSTANT   its number, which may be an address near its anchor
 *   DO_MERGE      whichever of its links the program came by
 *   DO_PARAMETER  what a routine finds in a variable; its links are the arguments
 *   DO_RESULT     what a call leaves in one; its links are the values at the routine's returns
 *   DO_ARGUMENT   its input, as a call passes it on; `call` is that call, or NO_INDEX if it is
 *                 left on the stack or for a caller that is not there
 *   DO_ANSWER     what the service of its number gives
 * A load or a store has its whole address as its first input, and its width as its number. */
struct flow_value {
    uint8_t opcode;       /* enum opcode */
    uint8_t variable;     /* that a merge, parameter or result is of, or that a copy is made to */
    bool is_effect;       /* it matters by itself, as a store does */
    bool used;            /* an effect depends on it, as the program is written */
    bool live;            /* and still does once that is simplified */
    uint8_t origin_count; /* above MOST_ORIGINS if they are too many to list */
    uint32_t number;
    const struct symbol *anchor;
    uint32_t inputs[MOST_INPUTS]; /* values, or NO_INDEX */
    uint32_t first_link, link_count;
    uint32_t stray_link_count; /* the last of a merge's, from code that may never run */
    uint32_t call;
    uint32_t block, line;

    /* Of a merge or a copy: the values that it can be, other than merges and copies. */
    uint32_t origins[MOST_ORIGINS];
};

struct values {
    VEC(struct flow_value) list; /* those of a block's operations are in order */
    VEC(uint32_t) links;
    uint32_t *of_operations; /* the value of each, or 0 if it has none */
    bool overflowed;         /* the program is too tangled, and the rest is not to be used */
    bool failed;             /* out of memory; likewise */
};

struct values values_of(const struct operations *operations, const struct control_flow *flow);
void values_free(struct values *values);

/* Appends a constant and returns it. If there is no room, it marks the values and returns 0. */
uint32_t values_add_constant(struct values *values, uint32_t number, const struct symbol *anchor);

/* Sets `live` by the inputs as they now are. */
void values_find_live(struct values *values);

#endif
