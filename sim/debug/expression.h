/* Expressions over registers, labels, .eqv names and memory, with C's operators. A label is its
 * address, and arithmetic on addresses counts bytes, as in assembly. Memory is *ADDRESS,
 * label[INDEX] or OFFSET($reg), and has the type that its label was declared with unless a cast
 * says otherwise. */
#ifndef PHOBOS_DEBUG_EXPRESSION_H
#define PHOBOS_DEBUG_EXPRESSION_H

#include "debug/changes.h"
#include "debug/debug_index.h"

struct expression;

/* Where names are looked up. */
struct scope {
    const struct debug_index *index;
    const struct source_file *file; /* whose local labels come first; may be NULL */
};

/* Parses all of `text`. NULL, with the reason appended to `error`, if it is no expression. The
 * result borrows the scope's Program. */
struct expression *expression_parse(struct text text, struct scope scope, struct buffer *error);
void expression_free(struct expression *expression);

/* What was parsed. */
const char *expression_text(const struct expression *expression);

/* The label, if the expression is that alone; else NULL. */
const struct symbol *expression_label(const struct expression *expression);

/* The N of an expression that ends in @N, which asks for N values in a row; else 0. */
uint32_t expression_count(const struct expression *expression);

/* Each is false, with the reason appended to `error`, on dividing by zero or reading no memory. */
bool expression_value(const struct expression *expression, const struct machine *machine,
                      struct value *value, struct buffer *error);

/* The value that it had before `changes`. False if it had none. */
bool expression_old_value(const struct expression *expression, const struct machine *machine,
                          const struct changes *changes, struct value *value);

/* Whether it is a register or memory, rather than something worked out. */
bool expression_is_place(const struct expression *expression);

/* The register or memory that it names. Any other expression but a condition is taken for an
 * address. */
bool expression_place(const struct expression *expression, const struct machine *machine,
                      struct place *place, struct buffer *error);

/* The memory that it points to, except that label[INDEX] and OFFSET($reg) stand for themselves. */
bool expression_target(const struct expression *expression, const struct machine *machine,
                       struct place *place, struct buffer *error);

#endif
