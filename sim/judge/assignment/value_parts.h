/* What the readers of values share. They follow the rules of schema.h.
 *
 *   values.c    finds a value's type, from its key or from how it looks
 *   contents.c  reads what it holds
 *   names.c     gives values names, and finds them again
 *   calls.c     says where each goes, as an argument, a result, a register or memory */
#ifndef PHOBOS_JUDGE_ASSIGNMENT_VALUE_PARTS_H
#define PHOBOS_JUDGE_ASSIGNMENT_VALUE_PARTS_H

#include "judge/assignment/schema_parts.h"

/* The reading of one whole value. */
struct value_scope {
    struct schema_reading *reading;
    bool expected;
    const char *name, *inner_name; /* for people: of its first block, and of the others */
    unsigned depth;
};

/* values.c. These fill in the value of a binding whose place has its name. An array or a record
 * becomes a pointer to it, and `by_address` says so. */
void values_read(struct schema_reading *reading, const struct yaml_node *node, bool expected,
                 struct binding *binding);

/* The same, as contents of a type that is known. */
void values_read_as(struct schema_reading *reading, const struct yaml_node *node, bool expected,
                    const struct data_type *type, struct binding *binding);

/* contents.c. Fills in a number or a pointer whose type is set. */
void contents_read(struct value_scope *scope, const struct yaml_node *node,
                   struct test_value *value);

/* Empty blocks. Those of a value that is given join the test's. NULL after a mistake. */
struct value_block *contents_new_blocks(struct value_scope *scope, const struct yaml_node *node,
                                        const struct data_type *type, size_t count);

/* names.c. A name may be defined again, which changes it from there on. */
void names_define(struct schema_reading *reading, const struct yaml_node *name,
                  struct test_value value);
void names_define_block(struct value_scope *scope, const struct yaml_node *name,
                        struct value_block *block);

/* Whether `node` is written as $NAME or $NAME+4, in a test that can have names. */
bool names_is_use(const struct schema_reading *reading, const struct yaml_node *node);

/* Makes `value` what the name stands for. If its type is not set, it takes the name's. */
void names_read_use(struct value_scope *scope, const struct yaml_node *node,
                    struct test_value *value);

/* Forgets the names of the records in an expected value, once that has been read. */
void names_end_value(struct schema_reading *reading);

#endif
