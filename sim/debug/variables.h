/* Registers, labelled data and the words of a frame, as records. */
#ifndef PHOBOS_DEBUG_VARIABLES_H
#define PHOBOS_DEBUG_VARIABLES_H

#include "debug/frames.h"

struct variable {
    struct place place; /* with its type and its count of values */
    struct value value; /* the first of them */
    bool readable;      /* false outside the memory map, and then the value is 0 */
    bool changed;       /* any of them, by the latest move or edit; never during a move */
};

struct variable variables_at(const struct debugger *debugger, struct place place);

/* Value number `index` of an array, or what lies there if that is past its end. */
struct variable variables_element(const struct debugger *debugger, struct place array,
                                  uint32_t index);

/* Every register, in order, read as the program uses it: a floating-point one as a float, as a
 * double with its neighbour, or once in each way. */
struct register_list {
    struct variable items[2 * REG_COUNT];
    size_t count;
};

struct register_list variables_of_registers(const struct debugger *debugger);

/* Whether a register is worth the user's eye. Coprocessor 0's are only with a handler. */
bool variables_register_matters(const struct debugger *debugger, enum reg reg);

/* Whether the program uses a register, or it holds something. Those that are not are 0, apart from
 * $gp and coprocessor 0's. */
bool variables_register_is_live(const struct debugger *debugger, struct place place);

/* All that `label` stands for, which is one of the program's symbols that is not `code`. A .space
 * that holds text is characters. */
struct variable variables_of_label(const struct debugger *debugger, const struct symbol *label);

/* The words that a frame has on the stack, from its $sp up. There may be none. */
struct place variables_stack_of(struct debug_frame frame);

/* Whether `address` is in the program's data, or in a block that sbrk has given. */
bool variables_cover(const struct debugger *debugger, uint32_t address);

#endif
