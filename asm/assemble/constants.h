/* The names that NAME = value defines. Unlike an .eqv name, one stands for a value rather than
 * text, and holds in the whole file: it is worked out where it is first needed. */
#ifndef PHOBOS_ASSEMBLE_CONSTANTS_H
#define PHOBOS_ASSEMBLE_CONSTANTS_H

#include "assemble/evaluate.h"

struct named_value {
    struct line line; /* its definition, with tokens of its own */
    uint32_t module;
    enum {
        VALUE_UNREAD,
        VALUE_READING, /* so meeting it again is a cycle */
        VALUE_KNOWN,
        VALUE_WRONG, /* it has had its error */
    } state;
    struct operand_value value;
};

/* Finds the definitions among the lines of a module that has just been read. */
void constants_collect(struct assembler *as, struct module *module);

/* The constant that `name` means in the current module, or NULL. */
struct named_value *constant_find(const struct assembler *as, struct text name);

/* Gets the value for a use of its `name` within `depth` expressions. False after an error. */
bool constant_use(struct assembler *as, struct named_value *constant, const struct token *name,
                  unsigned depth, struct operand_value *value);

/* Handles a definition when its line is reached, so that even an unused one is checked. */
void constant_assemble(struct assembler *as, struct line line);

#endif
