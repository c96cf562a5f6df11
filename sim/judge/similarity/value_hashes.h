/* Hashes of simplified values, which are equal in two programs where those compute the same. */
#ifndef PHOBOS_JUDGE_SIMILARITY_VALUE_HASHES_H
#define PHOBOS_JUDGE_SIMILARITY_VALUE_HASHES_H

#include "judge/similarity/values.h"

enum {
    HASH_DEPTHS = 4
};

/* Of a value with its inputs, down to each depth. A call's take in its arguments. */
struct value_hash {
    uint64_t exact[HASH_DEPTHS];
    uint64_t shape[HASH_DEPTHS]; /* whatever the constants are */
};

/* Returns an element for each value, which is zero unless that is used or a constant. The caller
 * frees them. NULL when out of memory. */
struct value_hash *value_hashes_make(const struct values *values, const struct program *program);

/* Whether the program knows a value only as what a variable happens to hold. */
static inline bool value_is_variable(const struct flow_value *value)
{
    return value->opcode == DO_MERGE || value->opcode == DO_COPY || value->opcode == DO_PARAMETER ||
           value->opcode == DO_RESULT;
}

/* Whether it is a variable that merely lives on through a call, and so says nothing about that. */
static inline bool value_is_idle_argument(const struct values *values,
                                          const struct flow_value *value)
{
    return value->opcode == DO_ARGUMENT && value_is_variable(&values->list.items[value->inputs[0]]);
}

#endif
