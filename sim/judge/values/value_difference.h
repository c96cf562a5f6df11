/* Comparing a value that was found with the one that is expected, by shape and not by address. */
#ifndef PHOBOS_JUDGE_VALUES_VALUE_DIFFERENCE_H
#define PHOBOS_JUDGE_VALUES_VALUE_DIFFERENCE_H

#include "judge/assignment/assignment.h"

struct value_comparison {
    const struct compare_options *options;

    /* Gives the word that a label or a name stands for in this run. */
    uint32_t (*resolve)(const void *context, const struct test_value *value);

    /* Whether a number is only junk that the test left, which lies in no range. */
    bool (*is_junk)(const void *context, const struct test_value *found);
    const void *context;
};

/* The first place where two values differ, going by distance from their start. */
struct value_difference {
    const struct test_value *wanted, *found; /* both NULL if there is none */
    size_t index;                            /* of the element, if they are flat arrays */
    bool in_identity; /* they may look alike, but one is a record met before and the other is not */
    struct buffer path; /* as in C, such as "->next->value"; empty at the start itself */
};

/* `found` must have been read with `wanted` for its guide, and cannot be compared again. The caller
 * frees the path, which has `failed` if memory ran out. */
struct value_difference value_compare(const struct value_comparison *comparison,
                                      const struct test_value *wanted,
                                      const struct test_value *found);

#endif
