/* The types of a test's values, which say how each lies in memory. They are laid out as in C. */
#ifndef PHOBOS_JUDGE_VALUES_DATA_TYPE_H
#define PHOBOS_JUDGE_VALUES_DATA_TYPE_H

#include "support/pool.h"
#include "support/vec.h"

struct data_field {
    const char *name;
    const struct data_type *type;

    /* A link that a value need not write out, since the rest of the value settles it. */
    enum data_link {
        LINK_PLAIN,
        LINK_BACK, /* to the record that points to this one */
        LINK_RING, /* in the last of a list, to the first */
    } link;
};

struct data_type {
    enum data_kind {
        DATA_NUMBER,
        DATA_POINTER,
        DATA_ARRAY,
        DATA_RECORD,
    } kind;
    const char *name; /* as the key of a value */
    size_t size, alignment;

    /* It is, or holds, an array that is as long as its value. `size` counts that as empty. */
    bool open;

    const struct data_type *of; /* what a pointer leads to, or an array holds */
    size_t count;               /* of an array; 0 if its value says */
    LIST(struct data_field) fields;
    const struct data_field *next; /* if a record has just one link onward to its own kind */
};

/* The built-in types. `data_string` is the characters themselves, and not their address. */
extern const struct data_type data_byte, data_half, data_word, data_float, data_double, data_char;
extern const struct data_type data_bytes, data_halves, data_words, data_floats, data_doubles;
extern const struct data_type data_string, data_string_pointer, data_strings;

/* The built-in type that the key of a value names, or NULL. */
const struct data_type *data_type_find(struct text key);

static inline bool data_is_real(const struct data_type *type)
{
    return type == &data_float || type == &data_double;
}

static inline bool data_is_text(const struct data_type *type)
{
    return type->kind == DATA_ARRAY && type->of == &data_char;
}

/* Whether it is an array of numbers or characters, which has nothing in it to follow. */
static inline bool data_is_flat(const struct data_type *type)
{
    return type->kind == DATA_ARRAY && type->of->kind == DATA_NUMBER;
}

/* Whether it fits in a register, or in a pair of them. */
static inline bool data_is_scalar(const struct data_type *type)
{
    return type->kind == DATA_NUMBER || type->kind == DATA_POINTER;
}

static inline size_t data_align(size_t offset, const struct data_type *type)
{
    return (offset + type->alignment - 1) / type->alignment * type->alignment;
}

/* The number of this scalar type that is `index` in `bytes`. Bytes and addresses have no sign. */
double data_number_at(const struct data_type *type, struct text bytes, size_t index);

#endif
