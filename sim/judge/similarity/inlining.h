/* Making a routine without branches the same as a macro, or as its code written out in place. */
#ifndef PHOBOS_JUDGE_SIMILARITY_INLINING_H
#define PHOBOS_JUDGE_SIMILARITY_INLINING_H

#include "judge/similarity/operations.h"

/* Puts such a routine's operations in the place of each call of it, if it is short or has just one.
 * The routine itself stays too. */
void inline_routines(struct operations *operations);

#endif
