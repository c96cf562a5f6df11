/* The blocks of a program, the ways between them, and what its routines do to registers. Students
 * keep to no calling convention, so none is assumed of a routine whose code is there. */
#ifndef PHOBOS_JUDGE_SIMILARITY_CONTROL_FLOW_H
#define PHOBOS_JUDGE_SIMILARITY_CONTROL_FLOW_H

#include "judge/similarity/operations.h"

/* A stretch of the flow's `lists`. */
struct block_list {
    uint32_t first, count;
};

/* Operations that run one after another. Only the last can be a branch, call, return or jump. */
struct block {
    uint32_t first, last;
    uint32_t next[2]; /* blocks, or NO_INDEX; a call's is where it returns to */
    uint32_t callee;  /* the first block of the routine that it calls, or NO_INDEX */
    struct block_list predecessors;
    uint32_t root;  /* the operation from which it was first reached, through any jumps and calls */
    bool is_entry;  /* a routine starts here */
    bool is_called; /* it belongs to a routine that the program itself calls */

    /* Of a routine that starts here and is called. */
    struct block_list callers, returns;
    uint64_t changes; /* a bit for each general and floating-point register */
};

/* A block comes after those through which every way to it leads. */
struct control_flow {
    VEC(struct block) blocks;
    VEC(uint32_t) lists; /* of blocks */
    bool overflowed;     /* the program is too tangled, and the rest is not to be used */
    bool failed;         /* out of memory; likewise */
};

/* Follows the code from every label. What cannot be reached from one is left out, unless it is to
 * `keep_all`. On the way, a syscall gets its service as its number, and an access to the stack
 * becomes a copy to or from a variable. */
struct control_flow control_flow_of(struct operations *operations, bool keep_all);
void control_flow_free(struct control_flow *flow);

/* Whether a variable may have another value after the call that ends `block`. */
bool control_flow_call_changes(const struct control_flow *flow, const struct block *block,
                               unsigned variable);

#endif
