/* A value that a test gives or expects, or that was found in a program's memory.
 *
 * It is a tree of parts, whose pointers lead to blocks. Blocks may lead back to one another, and a
 * list is as deep as it is long, so whatever follows pointers does so in a loop. */
#ifndef PHOBOS_JUDGE_VALUES_TEST_VALUE_H
#define PHOBOS_JUDGE_VALUES_TEST_VALUE_H

#include "judge/values/data_type.h"

enum {
    MOST_VALUE_BYTES = 1 << 20, /* of one block */
};

struct value_range {
    double least, most; /* either may be infinite */
    bool is_signed;     /* how the bits of a whole number are read */
};

struct test_value {
    enum value_form {
        FORM_BYTES,   /* a number, numbers, text, or a pointer that leads nowhere */
        FORM_PARTS,   /* a record's fields, or an array's items */
        FORM_POINTER, /* to `target` */
        FORM_LABEL,   /* the address of the label `name` */
        FORM_NAMED,   /* what the run has in `slot`, which is called `name`, plus `addend` */

        /* Only an expected value has these. */
        FORM_RANGE,
        FORM_CHOICE, /* any of its `parts` */
        FORM_ANY,
        FORM_UNKNOWN, /* until the reference has run */
    } form;
    const struct data_type *type;
    size_t size;   /* of its room in memory */
    size_t offset; /* in the value that it is a part of */

    struct text bytes; /* as in guest memory, text without its NUL */
    struct text hex;   /* the first of its numbers that was written in hexadecimal, as written */
    LIST(struct test_value) parts;
    struct value_block *target;
    const char *name;
    size_t slot;
    uint32_t addend;
    struct value_range range;
};

/* What a pointer leads to. */
struct value_block {
    struct test_value contents;

    /* One that a test gives: the run keeps its address in `slot`, and `name` is for people. */
    size_t slot;
    const char *name;
    bool lies_in_place; /* at a label, say, and not in room that is found for it */

    /* One that was found: where, and which expected block it has been taken for. Its contents are
     * FORM_UNKNOWN if there was too much to read. */
    uint32_t address;
    bool had_guide;
    const struct value_block *match;
};

/* Whether it takes a pair of registers, or two words of the stack. */
static inline bool test_value_is_wide(const struct test_value *value)
{
    return value->type == &data_double;
}

/* A text or an array of numbers is compared wherever it lies, and two may be one. Other blocks keep
 * their identity. */
static inline bool value_block_is_shared_freely(const struct data_type *type)
{
    return data_is_flat(type) || type->kind == DATA_NUMBER;
}

/* The word in a pointer that was found, or in any pointer that leads nowhere. */
static inline uint32_t test_value_address(const struct test_value *value)
{
    if (value->form == FORM_POINTER)
        return value->target->address;
    return (uint32_t)data_number_at(value->type, value->bytes, 0);
}

#endif
