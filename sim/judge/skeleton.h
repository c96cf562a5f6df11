/* The least program that a recipe's tests can run: its functions return, and its main exits. */
#ifndef PHOBOS_JUDGE_SKELETON_H
#define PHOBOS_JUDGE_SKELETON_H

#include "judge/assignment/assignment.h"

/* It has each label that those tests or the teacher's modules need, and the name that the recipe
 * asks for. Its text is in `pool`, and its name is borrowed. */
struct named_file skeleton_make(const struct assignment *assignment, const struct recipe *recipe,
                                struct pool *pool);

#endif
