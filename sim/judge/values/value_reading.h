/* Reading a value out of a program's memory, by following its type. */
#ifndef PHOBOS_JUDGE_VALUES_VALUE_READING_H
#define PHOBOS_JUDGE_VALUES_VALUE_READING_H

#include "judge/values/test_value.h"
#include "machine/machine.h"

struct value_reading {
    const struct machine *machine;
    struct pool *pool; /* takes all that is read */

    /* The program is the reference, so all of the value is wanted. Otherwise reading goes only a
     * little further than the guide does, however much the program has linked together. */
    bool learning;
    const char *problem; /* why what was learnt is not the whole of it, or NULL */
};

/* Reads the number or the pointer in `bytes`, and all that it leads to. `guide` is the value that
 * is expected, which gives the type and the lengths of open arrays. */
void value_read(struct value_reading *reading, const struct test_value *guide, const void *bytes,
                struct test_value *found);

#endif
