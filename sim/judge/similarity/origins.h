/* Following values through copies, and through the places where ways of the program meet. */
#ifndef PHOBOS_JUDGE_SIMILARITY_ORIGINS_H
#define PHOBOS_JUDGE_SIMILARITY_ORIGINS_H

#include "judge/similarity/values.h"

/* Sets the origins of every merge and copy. Stray links give none, or else a label that nothing
 * uses would change all that comes after it. */
void origins_find(struct values *values);

#endif
