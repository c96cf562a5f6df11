/* The tree of variables. A container is whatever the client can unfold: a scope, an array, or a
 * pointer, which holds what it points to. */
#ifndef PHOBOS_PROTOCOL_DAP_CONTAINERS_H
#define PHOBOS_PROTOCOL_DAP_CONTAINERS_H

#include "debug/variables.h"

struct dap_container {
    enum dap_container_kind {
        CONTAINER_NONE,
        CONTAINER_REGISTERS, /* those in use, and $pc */
        CONTAINER_IDLE_REGISTERS,
        CONTAINER_DATA,
        CONTAINER_HEAP,
        CONTAINER_FRAME,       /* the words of `place`, named as 8($sp) is */
        CONTAINER_OUTER_FRAME, /* the same, named by address, since $sp is the innermost frame's */
        CONTAINER_ARRAY,       /* the values of `place`, named as [2] is */
    } kind;
    struct place place;
    struct scope scope; /* whose labels go by their bare names */
};

struct dap_child {
    struct buffer name;       /* unlike that of any other in its container */
    struct buffer expression; /* that gives its value; may be empty */
    struct place place;
};

void dap_child_free(struct dap_child *child);

/* Appends at most `most` children, from number `start`. False when out of memory. */
typedef VEC(struct dap_child) dap_children;
bool dap_container_list(const struct debugger *debugger, struct dap_container container,
                        size_t start, size_t most, dap_children *children);
void dap_children_free(dap_children *children);

/* How many numbered children it has; 0 if they have names instead. */
size_t dap_container_length(const struct debugger *debugger, struct dap_container container);

/* The place of the child called `name`. False if there is none. */
bool dap_container_find(const struct debugger *debugger, struct dap_container container,
                        struct text name, struct place *place);

/* What a value points to: the rest of a label's data, of a heap block or of a stack frame. It is
 * CONTAINER_NONE if the value is no such pointer. */
struct dap_container dap_container_behind(const struct debugger *debugger, struct value value);

#endif
