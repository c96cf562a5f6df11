/* Replaces each expression of a statement with its value, so that what reads operands meets only
 * what MARS has too: an integer, a label, or a label, a plus sign and an integer. */
#ifndef PHOBOS_ASSEMBLE_FOLD_H
#define PHOBOS_ASSEMBLE_FOLD_H

#include "assemble/assembler.h"

/* Folds from the token at `first` on. The new tokens last until the next call. False if something
 * is wrong, which is reported. */
bool fold_line(struct assembler *as, struct line *line, size_t first);

#endif
