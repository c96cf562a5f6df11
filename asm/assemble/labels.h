/* Labels: each module's own, and the global ones. */
#ifndef PHOBOS_ASSEMBLE_LABELS_H
#define PHOBOS_ASSEMBLE_LABELS_H

#include "assemble/assembler.h"

/* Gives the name that opens `line` the current address. NULL if that has had an error. */
struct symbol *label_define(struct assembler *as, struct line line);

/* Whether aligning what comes next could still move a label. */
bool label_may_move(const struct assembler *as, const struct symbol *label);

/* Gives the name at `index` the next `size` bytes of the .extern area, unless it is global. */
void label_define_extern(struct assembler *as, struct line line, size_t index, uint32_t size);

/* Moves the current address on to a multiple of `boundary`, with the labels that sit there. */
void labels_align(struct assembler *as, uint32_t boundary);

/* Makes global what the current module listed in .globl. */
void labels_export(struct assembler *as);

/* The label that `name` means in a module, or NULL. */
struct symbol *label_find(const struct assembler *as, const struct module *module,
                          struct text name);

/* Sees to it that the module gets no error for lacking `name`. */
void label_excuse(struct assembler *as, struct module *module, struct text name);

#endif
